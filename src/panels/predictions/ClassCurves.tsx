import { type ReactNode, useMemo } from "react";
import { useShownTarget } from "../../connected/examples";
import { useWithUnit } from "../../connected/use-with-unit";
import { indicesWhere, pick, pickColumn } from "../../math/vector";
import { nameAnswer } from "../../problem/describe";
import { classesOf } from "../../problem/model";
import { spread } from "../../ui/chart/axis";
import { Cloud } from "../../ui/chart/Cloud";
import { Trail } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { classStroke } from "../../ui/strokes";
import type { GridAxis } from "../../worker/jobs/grid-jobs";
import { useBothSets, useCompanionSubscription } from "./both-sets";
import { useRunSurface } from "./grids";
import { legendOfAnswers, type RunLayerProps, type View, type ViewProps } from "./view";

export const CLASS_CURVES: View = {
  nameFor: ({ along, kind }, hasAnswers) =>
    hasAnswers && along.length === 1 && kind === "which-one" ? "Probability curves" : null,
  showsBothSets: true,
  legendOf: legendOfAnswers,
  Plot: ClassCurves,
  Note: () => <span>The highest curve is the answer. Each run has its own dashes. Above: the examples.</span>,
};

const POINTS = 160;
/** The examples stand in rows above the curves, between these heights. */
const ROWS = { from: 1.04, to: 1.2 };

/** With one feature: each class's probability along it. */
function ClassCurves({ examples, runs }: ViewProps): ReactNode {
  useCompanionSubscription(examples);
  const { sets, along } = useBothSets(examples);
  const [[from, to]] = along;
  const grid = useMemo(() => [{ from, to, count: POINTS }], [from, to]);
  const rows = useMemo(
    () =>
      sets.flatMap((set) =>
        (classesOf(set) ?? []).map((_, answer, { length }) => {
          const xs = pick(
            set.along[0].values,
            indicesWhere(set.actual.length, (k) => set.actual[k] === answer),
          );
          const height = ROWS.to - ((ROWS.to - ROWS.from) * (answer + 0.5)) / length;
          return { xs, ys: xs.map(() => height), color: classStroke(answer).color };
        }),
      ),
    [sets],
  );
  return (
    <Plot
      label="Each class’s probability along the feature"
      x={{ title: useWithUnit()(examples.along[0].label), domain: along[0] }}
      y={{ title: "Probability", domain: [0, ROWS.to - 0.001] }}
    >
      {rows.map((row, k) => (
        <Cloud key={k} {...row} size={0.8} />
      ))}
      {runs.map(({ result, ...run }) => (
        <RunCurves key={run.id} {...run} examples={examples} grid={grid} />
      ))}
    </Plot>
  );
}

function RunCurves({ id, name, stroke, examples, grid }: RunLayerProps & { grid: GridAxis[] }): ReactNode {
  const target = useShownTarget();
  const predictions = useRunSurface(id, examples, grid)?.predictions;
  const xs = spread({ title: "", domain: [grid[0].from, grid[0].to] }, POINTS);
  return classesOf(examples)?.map(
    (label, answer, { length }) =>
      predictions?.length === length * POINTS && (
        <Trail
          key={answer}
          name={`${name}: ${nameAnswer(label, target)}`}
          xs={xs}
          ys={pickColumn(predictions, answer, length)}
          stroke={{ ...stroke, ...classStroke(answer), width: 2.5 }}
        />
      ),
  );
}
