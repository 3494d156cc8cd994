import { type ReactNode, useMemo } from "react";
import { usePredicting } from "../../connected/examples";
import { useWithUnit } from "../../connected/use-with-unit";
import { sentences } from "../../math/format";
import { bounds } from "../../math/vector";
import { inOriginalUnits, type Model, predictOne } from "../../problem/model";
import { useValue } from "../../store/results/results";
import { niceDomain, spread } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Figure, type LegendItem } from "../../ui/chart/Figure";
import { Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { INK, NEUTRAL, type Stroke } from "../../ui/strokes";
import { clippedNote, type RunLayerProps, type ViewProps, valueRange } from "./view";

const BEST: Stroke = { ...INK, dash: "3 3", width: 1 };

const lineOf = (model: Model, xs: number[]): number[] => xs.map((value) => predictOne(model, [value]));

/** With one feature: the data, and each run's line through it. */
export function FittedLines({ figure, examples, runs, target, notes }: ViewProps): ReactNode {
  const overview = useValue("overview");
  const withUnit = useWithUnit();
  const { actual } = examples;
  const feature = examples.feature ?? actual;
  const [across, domain] = useMemo(
    () => [feature, actual].map((values) => niceDomain(valueRange(bounds(values), []))),
    [feature, actual],
  );
  const x = { title: withUnit(overview?.inputs[0].label ?? ""), domain: across };
  // Enough points that a steep line is still straight where it leaves the plot.
  const xs = spread(x, 20);
  const legend: LegendItem[] = [
    { name: "Actual", stroke: NEUTRAL, mark: "dot" },
    ...runs,
    { name: "Least squares", stroke: BEST },
  ];
  const ranges = runs.map(({ name, result }) => ({ name, range: bounds(result.predictions) }));
  return (
    <Figure {...figure} legend={legend} note={sentences([...notes, clippedNote(ranges, domain)])}>
      <Plot label="The data and each run’s fitted line" x={x} y={{ title: target, domain }}>
        <Cloud xs={feature} ys={actual} color={NEUTRAL.color} />
        {runs.map(({ result, ...run }) => (
          <RunLine key={run.id} {...run} examples={examples} xs={xs} />
        ))}
        {overview?.inputs.length === 1 && (
          <Trail
            xs={xs}
            ys={lineOf(inOriginalUnits(overview.optimum.weights, overview.inputs), xs)}
            stroke={BEST}
          />
        )}
      </Plot>
    </Figure>
  );
}

function RunLine({ id, name, stroke, examples, xs }: RunLayerProps & { xs: number[] }): ReactNode {
  const snapshot = usePredicting(id, examples);
  return (
    snapshot && (
      <Trail name={name} xs={xs} ys={lineOf(snapshot.model, xs)} stroke={{ ...stroke, width: 2.5 }} />
    )
  );
}
