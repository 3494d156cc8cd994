import type { ReactNode } from "react";
import type { Run } from "../../experiment/schema";
import { formatCount } from "../../math/format";
import { whyNoFork } from "../../store/edits/runs";
import { runEdits, useView } from "../../store/page";
import { useThrottledResult } from "../../store/results/throttled";
import { useEpochOf } from "../../store/results/training";
import { totalEpochs } from "../../training/run-settings";
import { LinkButton } from "../../ui/fields/controls";
import { Sentence } from "../../ui/Verbatim";

/**
 * Changing the rate from the cursor on, or from where the run is paused or ends. It is among the run's details, and
 * comes out by itself once the timeline is stopped part of the way.
 */
export function Fork({ run, canCopy, isOpen }: { run: Run; canCopy: boolean; isOpen: boolean }): ReactNode {
  const isOffered = useView(
    ({ cursor, playing, lesson, intro }) =>
      isOpen || (Boolean(cursor) && !playing && !intro && lesson === null),
  );
  return isOffered && <ForkLinks run={run} canCopy={canCopy} />;
}

function ForkLinks({ run, canCopy }: { run: Run; canCopy: boolean }): ReactNode {
  const cursor = useEpochOf(run);
  const isPaused = useView(({ paused }) => paused.includes(run.id));
  const trained = useThrottledResult("curve", run.id).value?.epoch ?? 0;
  const epoch = Math.min(Math.floor(cursor ?? Infinity), isPaused ? trained : totalEpochs(run.stages));
  const obstacle = whyNoFork(run, epoch);
  if (obstacle) return <p className="fork">{obstacle}</p>;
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
    <p className="fork">
      <span>
        <Sentence>{`From epoch ${formatCount(epoch)}:`}</Sentence>
      </span>
      <LinkButton onClick={thenPointAtRate(runEdits.continueFrom)}>Continue at another rate</LinkButton>
      {canCopy && (
        <LinkButton onClick={thenPointAtRate(runEdits.branchFrom)}>Branch into a new run</LinkButton>
      )}
    </p>
  );
}
