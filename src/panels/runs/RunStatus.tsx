import { Pause, Play } from "lucide-react";
import { memo, type ReactNode } from "react";
import { RemedyButton } from "../../connected/RemedyButton";
import { useAnswer } from "../../connected/use-answer";
import { useIsBroken, WAITING } from "../../connected/use-is-broken";
import { isTuning } from "../../experiment/schema";
import { formatCount } from "../../math/format";
import { stopTuning, togglePause, useProject, useView } from "../../store/page";
import { useThrottledResult, useThrottledRuns } from "../../store/results/throttled";
import { useSetup } from "../../store/results/training";
import { wordDiagnosis } from "../../training/diagnosis/wording";
import { IconButton, LinkButton } from "../../ui/fields/controls";
import { Sentence } from "../../ui/Verbatim";
import { FinishLine } from "./FinishLine";

/** A run's progress while it trains, and its diagnosis once it is over. */
export const RunStatus = memo(function RunStatus({ id }: { id: number }): ReactNode {
  const { value: curve, progress, error, isOutdated } = useThrottledResult("curve", id);
  const isBroken = useIsBroken();
  const isPaused = useView(({ paused }) => paused.includes(id));
  const isSearching = useProject(({ experiment }) =>
    experiment.runs.some((run) => run.id === id && isTuning(run)),
  );
  const isBeforeEnd = useView(
    ({ cursor, display }) =>
      cursor !== null &&
      curve !== undefined &&
      cursor < curve.epoch * (display.byUpdates ? curve.updatesPerEpoch : 1),
  );
  const inLesson = useView(({ lesson }) => lesson !== null);
  const hideLimit = useView((view) => view.hideLimit);

  if (error) return <p className="run-status diverged">{isBroken ? WAITING : error}</p>;
  if (curve?.status === "training" && !isOutdated) {
    return (
      <div className="run-status">
        <div className="run-progress">
          <progress aria-label="Training" value={curve.epoch / curve.total} />
          <IconButton
            icon={isPaused ? Play : Pause}
            label={isPaused ? "Resume training" : "Pause training"}
            onClick={() => togglePause(id)}
          />
        </div>
        {isPaused ? "Paused at epoch" : "Epoch"} {formatCount(curve.epoch)} of {formatCount(curve.total)}
        {isPaused && ". A new rate applies from here on."}
      </div>
    );
  }
  if (progress !== null || !curve?.diagnosis) {
    return (
      <div className="run-status">
        <div className="run-progress">
          <progress aria-label="Working" value={progress ?? 0} />
        </div>
        {isSearching ? "Trying rates… " : "Working…"}
        {isSearching && <LinkButton onClick={() => stopTuning(id)}>Stop tuning</LinkButton>}
      </div>
    );
  }
  if (isBeforeEnd && inLesson)
    return <p className="run-status reference">Play to the end to see how it went.</p>;
  const { kind } = curve.diagnosis;
  const { status, rest } = wordDiagnosis(curve.diagnosis);
  if (hideLimit) {
    return (
      <p className={`run-status ${kind}`}>
        <strong>{status}.</strong>
      </p>
    );
  }
  return (
    <>
      <FinishLine id={id} />
      <p className={`run-status ${kind}`} data-guide={`status-${id}`}>
        {isBeforeEnd && <span className="reference">At the end · </span>}
        <strong>
          <Sentence>{status}</Sentence>
        </strong>
        <Sentence>{rest}</Sentence> {kind !== "converged" && <RunRemedy id={id} />}
      </p>
    </>
  );
});

function RunRemedy({ id }: { id: number }): ReactNode {
  const runs = useThrottledRuns().filter((run) => run.id === id);
  const { value: remedy, isFresh } = useAnswer("remedy", { setup: useSetup(), runs }, id);
  return remedy && isFresh && <RemedyButton remedy={remedy} run={id} />;
}
