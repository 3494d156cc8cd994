import { type ReactNode, useMemo, useState } from "react";
import { useWithUnit } from "../../connected/use-with-unit";
import { bounds } from "../../math/vector";
import { useProject, useSummary } from "../../store/page";
import { useJob } from "../../store/results/results";
import { niceDomain } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Plot } from "../../ui/chart/Plot";
import { placeAxis, Series, THINNED_ABOVE, THINNED_NOTE, trackOf } from "../../ui/chart/Series";
import { numericNames } from "../../ui/fields/ColumnChoice";
import { asOptions, Select } from "../../ui/fields/controls";
import { NEUTRAL } from "../../ui/strokes";
import type { ColumnRow } from "../../worker/jobs/column-jobs";
import { Distribution } from "./Distribution";
import { PeriodLayer, Periods } from "./Periods";

const [IN_ORDER, COUNTS] = ["in order", "counts"];
const AGAINST = "against ";

export function TargetPlot({ columns }: { columns: ColumnRow[] }): ReactNode {
  const { target, forecast } = useProject(({ experiment }) => experiment.problem);
  const summary = useSummary();
  const withUnit = useWithUnit();
  const numeric = numericNames(summary);
  const [picked, setPicked] = useState(target);
  const [chosen, setChosen] = useState<string>();
  const name = numeric.includes(picked) ? picked : target;
  const { levels = [], question } = summary.columns.find((column) => column.name === name) ?? {};
  const isText = levels.length > 0;
  // The order of a table's rows seldom means anything.
  const usual = summary.clock || forecast ? IN_ORDER : COUNTS;
  const view = isText ? COUNTS : (chosen ?? usual);
  const views = [
    [IN_ORDER, summary.clock ? "Over time" : "By row"] as const,
    [COUNTS, "How often each value"] as const,
    ...numeric.map((other) => [AGAINST + other, `Against ${other}`] as const),
  ];
  const histogram = columns.find((column) => column.name === name)?.histogram;
  const controls = (
    <>
      <Select
        aria-label="Column to plot"
        translate="no"
        value={name}
        options={asOptions([...new Set([target, ...numeric])])}
        onChange={setPicked}
      />
      {!isText && <Select aria-label="Plot the target" value={view} options={views} onChange={setChosen} />}
    </>
  );
  return (
    <div className="stack">
      <Figure
        title={name === target ? `The target, ${target}` : name}
        controls={controls}
        note={view === IN_ORDER && summary.rowCount > THINNED_ABOVE && THINNED_NOTE}
        actions={view === IN_ORDER && "Drag across a faulty stretch to leave it out."}
      >
        {view !== COUNTS ? (
          <Readings key={view + name} x={view === IN_ORDER ? null : view.slice(AGAINST.length)} y={name} />
        ) : histogram ? (
          <Distribution
            title={withUnit(name)}
            histogram={histogram}
            levels={levels}
            isZeroOrOne={question?.positive === 1}
          />
        ) : (
          <NoPlot>Loading…</NoPlot>
        )}
      </Figure>
      <Periods isOffered={usual === IN_ORDER || view === IN_ORDER} />
    </div>
  );
}

function Readings({ x, y }: { x: string | null; y: string }): ReactNode {
  const { clock } = useSummary();
  const withUnit = useWithUnit();
  const treatAsMissing = useProject(({ experiment }) => experiment.problem.treatAsMissing);
  const { value: points, error } = useJob("readings", { x, y, treatAsMissing });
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
        <>
          <Series track={track} values={points.ys} stroke={{ ...NEUTRAL, width: 1 }} />
          <PeriodLayer places={track.places} />
        </>
      )}
    </Plot>
  );
}
