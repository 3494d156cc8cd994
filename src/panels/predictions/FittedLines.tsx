import { type ReactNode, useMemo } from "react";
import { usePredicting } from "../../connected/examples";
import { useStarts } from "../../connected/starts";
import { useWithUnit } from "../../connected/use-with-unit";
import { sentences } from "../../math/format";
import { bounds } from "../../math/vector";
import { SET_LABELS } from "../../problem/describe";
import { inOriginalUnits, type Model, predictOne } from "../../problem/model";
import { useProject } from "../../store/page";
import { useSubscription, useValue } from "../../store/results/results";
import { niceDomain, type Range, spread } from "../../ui/chart/axis";
import { Beads, type Turn } from "../../ui/chart/Beads";
import { Cloud } from "../../ui/chart/Cloud";
import { type Label, Labels } from "../../ui/chart/Labels";
import { Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { INK, NEUTRAL, type Stroke } from "../../ui/strokes";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import { clippedRuns, type RunLayerProps, type View, type ViewProps, valueRange } from "./view";

export const FITTED_LINES: View = {
  nameFor: ({ feature }, hasAnswers) => (hasAnswers && feature ? "Fitted line" : null),
  Plot: FittedLines,
  Note,
};

const BEST: Stroke = { ...INK, dash: "3 3", width: 1 };
/** The channel of a second set of examples, beside those that the figure is about. */
const COMPANION = 0;

/** The points' range with a little to spare. Round ends would leave much of a small plot empty. */
function snug(range: Range): Range {
  const [low, high] = valueRange(range, []);
  return low < high ? [low, high] : niceDomain([low, high]);
}

const lineOf = (model: Model, xs: number[]): number[] => xs.map((value) => predictOne(model, [value]));

/** The training examples, and then the held-out ones if there are any, with the axes that hold them. */
function useSets(shown: ShownExamples): { sets: ShownExamples[]; across: Range; domain: Range } {
  const companion = useValue("examples", COMPANION);
  return useMemo(() => {
    const both = companion?.feature && companion.set !== shown.set ? [shown, companion] : [shown];
    const sets = shown.set === "train" ? both : both.toReversed();
    const [across, domain] = [sets.map(({ feature }) => feature ?? []), sets.map(({ actual }) => actual)].map(
      (columns) => snug(bounds(columns.flatMap((values) => bounds(values)))),
    );
    return { sets, across, domain };
  }, [shown, companion]);
}

/** With one feature: the data, each run's line through it, and the line that it started from. */
function FittedLines({ examples, runs, target }: ViewProps): ReactNode {
  const problem = useProject(({ experiment }) => experiment.problem);
  useSubscription("examples", { problem, set: examples.set === "train" ? null : "train" }, COMPANION);
  const { sets, across, domain } = useSets(examples);
  const overview = useValue("overview");
  const starts = useStarts();
  const withUnit = useWithUnit();
  const x = { title: withUnit(overview?.inputs[0].label ?? ""), domain: across };
  // Enough points that a steep line is still straight where it leaves the plot.
  const xs = spread(x, 20);
  const line = (key: Label["key"], text: string, stroke: Stroke, model: Model): Label => ({
    key,
    text,
    stroke,
    // From the right, where a label is looked for.
    xs: xs.toReversed(),
    ys: lineOf(model, xs.toReversed()),
  });
  const references =
    overview?.inputs.length === 1
      ? [
          ...starts.map(({ ids: [id], weights, color }) =>
            line(`start ${id}`, "Start", { ...INK, color }, inOriginalUnits(weights, overview.inputs)),
          ),
          line("best", "Least squares", BEST, inOriginalUnits(overview.optimum.weights, overview.inputs)),
        ].map((label) => ({ ...label, isPlain: true }))
      : [];
  const clouds = sets.map(({ set, feature, actual }) => ({ set, xs: feature ?? actual, ys: actual }));
  return (
    <Plot label="The data and each run’s fitted line" x={x} y={{ title: target, domain }}>
      {clouds.map(({ set, ...points }) => (
        <Cloud
          key={set}
          {...points}
          color={NEUTRAL.color}
          hollow={set !== "train"}
          size={set === "train" ? 0.85 : 1}
        />
      ))}
      {references.map(({ key, text, xs, ys, stroke }) => (
        <Trail key={key} name={text} xs={xs} ys={ys} stroke={stroke} />
      ))}
      {runs.map(({ result, ...run }, index) => (
        <RunLine key={run.id} {...run} examples={examples} xs={xs} index={index} count={runs.length} />
      ))}
      <Labels
        labels={[
          ...runs.map(({ id, name, stroke, result }) => line(id, name, stroke, result.model)),
          ...references,
        ]}
        scattered={clouds}
      />
    </Plot>
  );
}

function RunLine({
  id,
  name,
  stroke,
  examples,
  xs,
  ...turn
}: RunLayerProps & Turn & { xs: number[] }): ReactNode {
  const snapshot = usePredicting(id, examples);
  if (!snapshot) return null;
  const ys = lineOf(snapshot.model, xs);
  return (
    <>
      <Trail name={name} xs={xs} ys={ys} stroke={{ ...stroke, width: 3 }} />
      <Beads xs={xs} ys={ys} color={stroke.color} {...turn} />
    </>
  );
}

function Note({ examples, runs }: ViewProps): ReactNode {
  const { sets, domain } = useSets(examples);
  const marks = sets.map(
    ({ set }) => `${set === "train" ? "Dots" : "Rings"}: ${SET_LABELS[set].toLowerCase()} set.`,
  );
  return <span>{sentences([...marks, clippedRuns(runs, domain)])}</span>;
}
