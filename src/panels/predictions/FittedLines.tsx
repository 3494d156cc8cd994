import { type ReactNode, useMemo } from "react";
import { useStarts } from "../../connected/starts";
import { useWithUnit } from "../../connected/use-with-unit";
import { sigmoid } from "../../math/exponential";
import { sentences } from "../../math/format";
import { inFileUnits, toHeld } from "../../problem/building/logarithms";
import { inOriginalUnits, predictOne } from "../../problem/model";
import { useValue } from "../../store/results/results";
import { spread } from "../../ui/chart/axis";
import { Beads, type Turn } from "../../ui/chart/Beads";
import { Cloud } from "../../ui/chart/Cloud";
import { type Label, Labels } from "../../ui/chart/Labels";
import { Dot, Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { INK, NEUTRAL, type Stroke } from "../../ui/strokes";
import type { GridAxis } from "../../worker/jobs/grid-jobs";
import { describeMarks, markOf, useBothSets, useCompanionSubscription } from "./both-sets";
import { useExactSurface, useRunSurface, useSurfaces } from "./grids";
import {
  clippedRuns,
  EXACT_STROKE,
  PROBABILITIES,
  type RunLayerProps,
  type View,
  type ViewProps,
} from "./view";

export const FITTED_LINES: View = {
  nameFor({ along, labels, kind }, hasAnswers, isStraight) {
    if (!hasAnswers || along.length !== 1 || kind === "which-one") return null;
    return !isStraight ? "Fitted curve" : labels ? "S-curve" : "Fitted line";
  },
  showsBothSets: true,
  Plot: FittedLines,
  Note,
};

/** Enough for the swings of degree 12. */
const POINTS = 240;
/** So few training examples would be lost among the held-out ones, and are drawn in ink. */
const FEW = 100;

/** With one feature: the data, each run's line or curve through it, and the line that it started from. */
function FittedLines({ examples, runs, target }: ViewProps): ReactNode {
  useCompanionSubscription(examples);
  const { sets, along, heights } = useBothSets(examples);
  const [[from, to]] = along;
  const x = { title: useWithUnit()(examples.along[0].label), domain: along[0] };
  const grid = useMemo(() => [{ from, to, count: POINTS }], [from, to]);
  const xs = useMemo(() => spread({ title: "", domain: [from, to] }, POINTS), [from, to]);
  const overview = useValue("overview");
  const exact = useExactSurface(examples, grid);
  const line = (key: Label["key"], text: string, stroke: Stroke, ys: ArrayLike<number>): Label => ({
    key,
    text,
    stroke,
    // From the right, where a label is looked for.
    xs: xs.toReversed(),
    ys: Array.from(ys).reverse(),
  });
  const starts = useStarts().flatMap(({ ids: [id], weights, color }) => {
    if (overview?.inputs.length !== 1) return [];
    const {
      inputs,
      setup: { problem },
    } = overview;
    const equation = inOriginalUnits(weights, inputs);
    const feature = { isLogged: problem.log.includes(inputs[0].source) };
    const outputs = Float64Array.from(xs, (value) => predictOne(equation, [toHeld(feature, value)]));
    const ys = examples.labels ? outputs.map(sigmoid) : inFileUnits(problem, outputs);
    return line(`start ${id}`, "Start", { ...INK, color }, ys);
  });
  const references = [
    ...starts,
    ...(exact ? [line("best", exact.name, EXACT_STROKE, exact.surface.predictions)] : []),
  ].map((label) => ({ ...label, isPlain: true }));
  const fitted = useSurfaces(runs, grid).map(({ id, name, stroke, result }) =>
    line(id, name, stroke, result.predictions),
  );
  const clouds = sets.map((set) => ({ xs: set.along[0].values, ys: set.actual, ...markOf(set) }));
  const few = sets.slice(1).find(({ set, actual }) => set === "train" && actual.length <= FEW);
  return (
    <Plot
      label="The data and each run’s fitted line"
      x={x}
      y={{ title: target, domain: examples.labels ? PROBABILITIES : heights }}
    >
      {clouds.map((cloud, k) => (
        <Cloud key={sets[k].set} {...cloud} color={NEUTRAL.color} />
      ))}
      {references.map(({ key, text, xs, ys, stroke }) => (
        <Trail key={key} name={text} xs={xs} ys={ys} stroke={stroke} />
      ))}
      {runs.map(({ result, ...run }, index) => (
        <RunLine key={run.id} {...run} {...{ examples, grid, xs, index }} count={runs.length} />
      ))}
      {few &&
        Array.from(few.actual, (y, k) => <Dot key={k} x={few.along[0].values[k]} y={y} color={INK.color} />)}
      <Labels labels={[...fitted, ...references]} scattered={clouds} />
    </Plot>
  );
}

type LineProps = RunLayerProps & Turn & { grid: GridAxis[]; xs: number[] };

function RunLine({ id, name, stroke, examples, grid, xs, ...turn }: LineProps): ReactNode {
  const ys = useRunSurface(id, examples, grid)?.predictions;
  if (!ys) return null;
  return (
    <>
      <Trail name={name} xs={xs} ys={ys} stroke={{ ...stroke, width: 3 }} />
      <Beads xs={xs} ys={ys} color={stroke.color} {...turn} />
    </>
  );
}

function Note({ examples, runs }: ViewProps): ReactNode {
  const { sets, heights } = useBothSets(examples);
  return <span>{sentences([describeMarks(sets), !examples.labels && clippedRuns(runs, heights)])}</span>;
}
