import { type ReactNode, useState } from "react";
import { Dialog } from "../../connected/Dialog";
import { RunPicker } from "../../connected/RunPicker";
import { thin } from "../../math/thin";
import { closeDialog, openDialog, setOverlay, useSelectedRun } from "../../store/edits/view";
import { notify } from "../../store/page";
import { waitFor } from "../../store/results/results";
import { refOf, useSetup } from "../../store/results/training";
import { Button, ErrorText, Field } from "../../ui/controls";
import { useAttempt } from "../../ui/use-attempt";

/** Kept between openings: finding a bug takes several tries. */
let pasted = "";

export default function CheckDialog(): ReactNode {
  const run = useSelectedRun();
  const setup = useSetup();
  const [text, setText] = useState(pasted);
  const { attempt, isBusy, error } = useAttempt();
  const compare = async (): Promise<void> => {
    if (!run) return;
    pasted = text;
    const check = await waitFor("Comparing", "codeCheck", { setup, run: refOf(run), text });
    const kept = thin(check.losses, 0, check.losses.length - 1, () => check.losses.length / 500);
    const [xs, ys] = [check.epochs, check.losses].map((values) => Float64Array.from(kept, (k) => values[k]));
    setOverlay({ xs, ys, run: run.id, partsAt: check.partsAt });
    closeDialog();
    notify({
      topic: "check",
      tone: "info",
      text: check.sentence,
      action: { label: "Check again", run: () => openDialog("check") },
    });
    scrollTo({ top: 0 });
  };
  const footer = (
    <Button
      className="primary"
      disabled={isBusy || !run || text.trim() === ""}
      onClick={() => attempt(compare)}
    >
      Compare
    </Button>
  );
  return (
    <Dialog title="Check my code" onClose={closeDialog} footer={footer}>
      <p>
        Give a run the settings that your program uses, then paste the losses that it printed. They are drawn
        over the run, with the first epoch at which they part.
      </p>
      <div className="row">
        Compare with <RunPicker />
      </div>
      <Field label="Your program’s output">
        {(named) => (
          <textarea
            rows={9}
            spellCheck={false}
            placeholder={"epoch 0: loss 473.775\nepoch 1: loss 391.296\n…"}
            value={text}
            onChange={({ target }) => setText(target.value)}
            {...named}
          />
        )}
      </Field>
      <ErrorText>{error}</ErrorText>
    </Dialog>
  );
}
