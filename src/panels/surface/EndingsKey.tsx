import { rollups, sort } from "d3-array";
import { memo, type ReactNode } from "react";
import { colourOfEnding, useEndingsMap } from "../../connected/endings";
import { runName } from "../../experiment/names";
import { formatPercent } from "../../math/format";
import { useSelectedRun } from "../../store/edits/view";
import { useProject } from "../../store/page";
import { DIVERGES, ELSEWHERE, type Endings } from "../../training/surfaces/endings";
import { wordPoint } from "../../training/surfaces/wording";
import { Verbatim } from "../../ui/Verbatim";

const MOST_LISTED = 6;

/** Says what the colours on the map mean, and how much of it each covers. */
export function EndingsKey(): ReactNode {
  const run = useSelectedRun();
  const name = useProject(({ experiment }) => run && runName(run, experiment));
  const map = useEndingsMap();
  if (!name) return <p className="muted endings-key">Add a run to see where it would end.</p>;
  if (!map) return <p className="muted endings-key">Trying every start…</p>;
  return <Shares name={name} map={map} />;
}

const Shares = memo(function Shares({ name, map }: { name: string; map: Endings }): ReactNode {
  const counts = rollups(
    map.cells,
    ({ length }) => length,
    (ending) => ending,
  );
  const commonest = sort(counts, ([, count]) => -count).slice(0, MOST_LISTED);
  const wordOf = (ending: number): string =>
    ending === DIVERGES
      ? "diverges"
      : ending === ELSEWHERE
        ? "at no marked minimum"
        : wordPoint(map.minima[ending]);
  return (
    <p className="endings-key">
      <span>
        From each start, <Verbatim>{name}</Verbatim> ends:
      </span>
      {sort(commonest, ([ending]) => (ending < 0 ? Infinity : ending)).map(([ending, count]) => (
        <span key={ending}>
          <i style={{ background: colourOfEnding(ending) }} /> {wordOf(ending)}{" "}
          <span className="muted">{formatPercent(count / map.cells.length)}</span>
        </span>
      ))}
      {counts.length > MOST_LISTED && <span className="muted">and {counts.length - MOST_LISTED} more</span>}
    </p>
  );
});
