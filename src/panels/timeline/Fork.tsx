import type { ReactNode } from "react";
import { RunPicker } from "../../connected/RunPicker";
import { MAX_RUNS } from "../../experiment/limits";
import { formatCount } from "../../math/format";
import { whyNoFork } from "../../store/edits/runs";
import { useSelectedRun } from "../../store/edits/view";
import { runEdits, useProject, useView } from "../../store/page";
import { useThrottledResult } from "../../store/results/throttled";
import { totalEpochs } from "../../training/run-settings";
import { Button } from "../../ui/controls";
import { Sentence } from "../../ui/Verbatim";

/** Changing the rate from the cursor on, or from where the run is paused or ends. */
export default function Fork(): ReactNode {
  const run = useSelectedRun();
  const cursor = useView((view) => view.cursor);
  const isFull = useProject(({ experiment }) => experiment.runs.length >= MAX_RUNS);
  const isPaused = useView(({ paused }) => paused.some((id) => id === run?.id));
  const trained = useThrottledResult("curve", run?.id).value?.epoch ?? 0;
  if (!run) return null;
  const epoch = Math.min(cursor ?? Infinity, isPaused ? trained : totalEpochs(run.stages));
  const obstacle = whyNoFork(run, epoch);
  const thenPointAtRate = (fork: typeof runEdits.continueFrom) => (): void => {
    fork(run, epoch);
    // The next thing to do is to set the new stage's rate.
    requestAnimationFrame(() =>
      document
        .querySelector<HTMLElement>(`[data-guide="rate-${useView.getState().selected}"] .slider`)
        ?.focus(),
    );
  };
  return (
    <>
      <span className="menu-row">
        <span>
          <Sentence>{`From epoch ${formatCount(epoch)} of`}</Sentence>
        </span>
        <RunPicker />
      </span>
      <Button data-closes disabled={obstacle !== null} onClick={thenPointAtRate(runEdits.continueFrom)}>
        Continue at another rate
      </Button>
      <Button
        data-closes
        disabled={isFull || obstacle !== null}
        onClick={thenPointAtRate(runEdits.branchFrom)}
      >
        Branch into a new run
      </Button>
      {obstacle && <p className="muted">{obstacle}</p>}
    </>
  );
}
