import type { ReactNode } from "react";
import { type ShownRun, useRunResults, useShownRuns } from "../../connected/runs";
import { formatCount, formatFigure } from "../../math/format";
import { resultIn } from "../../store/results/subscriptions";
import { useThrottled } from "../../store/results/throttled";
import { Sentence, Verbatim } from "../../ui/Verbatim";
import { type Lead, standingsOf } from "./standings";

/** The result of a race whose cards do not all fit on the screen. */
export function Leaders(): ReactNode {
  const shown = useShownRuns();
  const isOver = useThrottled(({ results }) =>
    shown.every(({ id }) => {
      const { value, progress, isOutdated, error } = resultIn(results, "curve", id);
      return value && value.status !== "training" && progress === null && !isOutdated && !error;
    }),
  );
  const { first, lowest } = standingsOf(useRunResults("curve", shown));
  const row = (lead: Lead<ShownRun> | null, word: (value: number) => string): ReactNode => {
    if (!isOver || !lead) return <dd className="muted">{isOver ? "None" : "Still racing"}</dd>;
    const names = lead.runs.map(({ name }) => name).join(", ");
    return (
      <dd title={names}>
        <strong className="leader">
          {lead.runs.length > 2 ? (
            <Sentence>{`${lead.runs.length} runs tie`}</Sentence>
          ) : (
            <Verbatim>{names}</Verbatim>
          )}
        </strong>
        <span>
          <Sentence>{word(lead.value)}</Sentence>
        </span>
      </dd>
    );
  };
  return (
    <dl className="card leaders" aria-label="Leaders">
      <dt>First</dt>
      {row(first, (epoch) => `epoch ${formatCount(epoch)}`)}
      <dt>Lowest</dt>
      {row(lowest, (loss) => formatFigure(loss))}
    </dl>
  );
}
