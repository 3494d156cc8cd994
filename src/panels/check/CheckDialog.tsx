import { type ReactNode, useMemo, useState } from "react";
import type { CodeCheck } from "../../check/check-code";
import { ONE_OUTPUT_ONLY } from "../../check/coverage";
import { type Printed, readColumns } from "../../check/printed/columns";
import { wordCheck } from "../../check/wording/answer";
import { Dialog } from "../../connected/Dialog";
import { RunPicker, useSelectedLabel } from "../../connected/RunPicker";
import { closeDialog, openDialog, setOverlay, useSelectedRun } from "../../store/edits/view";
import { dismiss, notify } from "../../store/page";
import { waitFor } from "../../store/results/results";
import { refOf, useSetup } from "../../store/results/training";
import { Button, ErrorText, Field } from "../../ui/fields/controls";
import { strokeOf } from "../../ui/strokes";
import { useAttempt } from "../../ui/use-attempt";
import { messageOf } from "../../worker/errors";
import { CheckAnswer, NoAnswer } from "./CheckAnswer";
import { TakenNumbers } from "./TakenNumbers";
import "./check.css";

/** Kept between openings: finding a bug takes several tries. */
let kept = { text: "", column: "" };

function read(text: string): { columns: Printed[]; problem?: string } {
  try {
    return { columns: text.trim() === "" ? [] : readColumns(text) };
  } catch (error) {
    return { columns: [], problem: messageOf(error) };
  }
}

export default function CheckDialog(): ReactNode {
  const [run, label, setup] = [useSelectedRun(), useSelectedLabel(), useSetup()];
  const [input, setInput] = useState(kept);
  const change = (changed: Partial<typeof kept>): void => {
    kept = { ...input, ...changed };
    setInput(kept);
  };
  const { columns, problem } = useMemo(() => read(input.text), [input.text]);
  const printed: Printed | undefined = columns.find(({ name }) => name === input.column) ?? columns[0];

  // An answer is shown only beside the question that it answers.
  const question = useMemo(() => run && printed && { setup, run, printed }, [setup, run, printed]);
  const [latest, setLatest] = useState<{ question: unknown; check: CodeCheck }>();
  const check = latest?.question === question ? latest?.check : undefined;
  const { attempt, isBusy, error } = useAttempt();
  const compare = (): Promise<void> =>
    attempt(async (signal) => {
      if (!question) return;
      dismiss("check");
      const found = await waitFor("Comparing", "codeCheck", { ...question, run: refOf(question.run) });
      if (signal.aborted) return;
      setLatest({ question, check: found });
      const slip = found.explaining && { ...found.explaining, name: wordCheck(found).curveName };
      setOverlay({
        ...found.yours,
        run: question.run.id,
        partsAt: found.figures.parting?.epoch ?? null,
        slip,
      });
    });
  const close = (): void => {
    closeDialog();
    if (!check) return;
    const action = { label: "Check again", run: () => openDialog("check") };
    const { tone, headline } = wordCheck(check);
    const text = `${tone === "slip" ? "Found in your code: " : ""}${headline}.`;
    notify({ topic: "check", tone: "info", text, action });
    scrollTo({ top: 0 });
  };

  if (setup.problem.classes)
    return (
      <Dialog title="Check my code" onClose={closeDialog}>
        <p>{ONE_OUTPUT_ONLY} To compare by eye, export the NumPy script, which prints each epoch’s loss.</p>
      </Dialog>
    );
  const footer = (
    <>
      {check && <Button onClick={close}>Show on the loss chart</Button>}
      <Button className="primary" disabled={!question} aria-disabled={isBusy} onClick={compare}>
        Compare
      </Button>
    </>
  );
  return (
    <Dialog title="Check my code" onClose={close} footer={footer} wide>
      <div className="code-check">
        <div className="stack">
          <div className="row">
            Compare with <RunPicker />
          </div>
          <Field label="Your program’s output">
            {(named) => (
              <textarea
                rows={6}
                wrap="off"
                spellCheck={false}
                translate="no"
                placeholder={"epoch 0: loss 473.775\nepoch 1: loss 391.296\n…"}
                value={input.text}
                onChange={({ target }) => change({ text: target.value })}
                {...named}
              />
            )}
          </Field>
          {printed && (
            <TakenNumbers columns={columns} printed={printed} onChoose={(column) => change({ column })} />
          )}
          <ErrorText>{problem ?? error}</ErrorText>
        </div>
        <div className="code-answer" role="status">
          {check && label ? (
            <CheckAnswer check={check} run={{ name: label.name, stroke: strokeOf(label.id) }} />
          ) : (
            <NoAnswer />
          )}
        </div>
      </div>
    </Dialog>
  );
}
