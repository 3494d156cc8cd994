import { Pause, Play } from "lucide-react";
import { type MouseEvent, memo, type ReactNode } from "react";
import { verdictUnderFinish } from "../../connected/finish-line";
import { useIsBroken, WAITING } from "../../connected/use-is-broken";
import { isTuning } from "../../experiment/schema";
import { formatCount } from "../../math/format";
import { setDisplay, setSuggesting } from "../../store/edits/view";
import { applyChange, stopTuning, togglePause, useProject, useView } from "../../store/page";
import { useThrottledResult } from "../../store/results/throttled";
import { IconButton, LinkButton } from "../../ui/controls";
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
  const isBeforeEnd = useView(({ cursor }) => cursor !== null && cursor < (curve?.epoch ?? 0));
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
  const { verdict, sentence, remedy } = curve.diagnosis;
  const opening = /^.{1,36}?(?=[:,] )/.exec(sentence)?.[0] ?? "";
  if (hideLimit) {
    return (
      <p className={`run-status ${verdict}`}>
        <strong>{opening}.</strong>
      </p>
    );
  }
  const apply = ({ currentTarget }: MouseEvent): void => {
    // The button goes with the verdict, and the focus would fall back to the top of the page.
    currentTarget.closest<HTMLElement>(".run-outcome")?.focus({ preventScroll: true });
    if (remedy?.suggest) {
      setDisplay({ tab: "models" });
      setSuggesting(true);
    } else if (remedy) void applyChange(remedy, id, `Applied: ${remedy.label}.`);
  };
  return (
    <>
      <FinishLine id={id} />
      <p className={`run-status ${verdict}`} data-guide={`status-${id}`}>
        {isBeforeEnd && <span className="reference">At the end · </span>}
        <strong>
          <Sentence>{opening}</Sentence>
        </strong>
        <Sentence>{verdictUnderFinish(curve, curve.diagnosis).slice(opening.length)}</Sentence>{" "}
        {remedy && (
          <LinkButton onClick={apply}>
            <Sentence>{remedy.label}</Sentence>
          </LinkButton>
        )}
      </p>
    </>
  );
});
