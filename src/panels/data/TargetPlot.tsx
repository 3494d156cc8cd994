import { type ReactNode, useMemo, useState } from "react";
import { useWithUnit } from "../../connected/use-with-unit";
import { bounds } from "../../math/vector";
import { useProject, useSummary } from "../../store/page";
import { useJob } from "../../store/results/results";
import { numericNames } from "../../ui/ColumnChoice";
import { niceDomain } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Plot } from "../../ui/chart/Plot";
import { placeAxis, Series, THINNED_ABOVE, THINNED_NOTE, trackOf } from "../../ui/chart/Series";
import { Select } from "../../ui/controls";
import { NEUTRAL } from "../../ui/strokes";

export function TargetPlot(): ReactNode {
  const target = useProject(({ experiment }) => experiment.problem.target);
  const summary = useSummary();
  const [chosen, setChosen] = useState("");
  const options = [
    ["", summary.clock ? "Over time" : "By row"] as const,
    ...numericNames(summary).map((name) => [name, `Against ${name}`] as const),
  ];
  return (
    <Figure
      title={`The target, ${target}`}
      controls={<Select aria-label="Plot the target" value={chosen} options={options} onChange={setChosen} />}
      note={!chosen && summary.rowCount > THINNED_ABOVE && THINNED_NOTE}
    >
      <Readings key={chosen} x={chosen || null} y={target} />
    </Figure>
  );
}

function Readings({ x, y }: { x: string | null; y: string }): ReactNode {
  const { clock } = useSummary();
  const withUnit = useWithUnit();
  const { value: points, error } = useJob("readings", { x, y });
  const track = useMemo(() => points && trackOf(points.xs, 1.5), [points]);
  if (!points || !track || error) return <NoPlot>{error ?? "Loading…"}</NoPlot>;
  const across = x
    ? { title: withUnit(x), domain: niceDomain(bounds(points.xs)) }
    : placeAxis(track, clock ? "Time" : "Row", clock);
  return (
    <Plot
      label={`${y} in the whole file`}
      x={across}
      y={{ title: withUnit(y), domain: niceDomain(bounds(points.ys)) }}
    >
      {x ? (
        <Cloud {...points} color={NEUTRAL.color} />
      ) : (
        <Series track={track} values={points.ys} stroke={{ ...NEUTRAL, width: 1 }} />
      )}
    </Plot>
  );
}
