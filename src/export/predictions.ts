import type { Dataset } from "../data/dataset";
import { timeText } from "../data/time/time-text";
import { type Matrix, rowsBetween } from "../math/matrix";
import { inFileUnits } from "../problem/building/logarithms";
import { classesOf } from "../problem/model";
import { type Problem, SET_NAMES } from "../problem/problem";
import { testIds } from "../problem/test-set/set-tables";
import { type Future, withFuture } from "../training/outlook/future-rows";
import type { Outlook } from "../training/outlook/outlook";
import { predict } from "../training/predict";
import { chosenOf } from "../training/targets/outcomes";
import type { Cell, Grid } from "./csv";
import { namerOf } from "./example-names";
import type { ExportSource, Fitted, Outcome } from "./source";

const ROWS_AT_ONCE = 1024;

/** Predicts rows as they are asked for, a band at a time, so that a long export never holds them all. */
function inBands({ predictor, weights }: Fitted, x: Matrix, future: Future): (row: number) => number {
  const { outputs } = predictor.model;
  let from = -1;
  let band: Float64Array;
  return (row) => {
    if (row - (row % ROWS_AT_ONCE) !== from) {
      from = row - (row % ROWS_AT_ONCE);
      const own = predict(predictor, rowsBetween(x, from, from + ROWS_AT_ONCE), weights);
      band = withFuture(own, future?.subarray(from * outputs) ?? null);
      if (outputs > 1) band = chosenOf(band, outputs);
    }
    return band[row - from];
  };
}

export function predictionsGrid(
  { dataset, task }: ExportSource,
  sets: Problem["sets"],
  outcomes: Outcome[],
  future: Future,
): Grid {
  const { reference, problem } = task;
  const columns = [
    ...(reference
      ? [{ title: task.target.optimum.toLowerCase(), predictor: reference, weights: reference.weights }]
      : []),
    ...outcomes.map(({ name, status, weights }) => ({
      title: status === "diverging" ? `${name} (diverging)` : name,
      predictor: task,
      weights,
    })),
  ];
  const parts = SET_NAMES.flatMap((set) => {
    const examples = sets[set];
    if (!examples) return [];
    const models = columns.map(
      ({ predictor, weights }) =>
        weights && inBands({ predictor, weights }, examples.x, set === "test" ? future : null),
    );
    const [y, naive] = [examples.y, examples.naive].map((each) => inFileUnits(problem.settings, each));
    return { set, rows: examples.rows, y, naive, nameOf: namerOf(dataset, set), models };
  });
  const ids = problem.sets.test && testIds(dataset);
  const label = `${dataset.table.clock ? "time" : "row"}${ids ? " or id" : ""}`;
  const classes = classesOf(problem);
  const written = (value: number): Cell => (classes ? classes[value] : value);
  return {
    header: ["set", label, "actual", "naive guess", ...columns.map(({ title }) => title)],
    height: parts.reduce((sum, { y }) => sum + y.length, 0),
    texts: (ids ?? []).concat(classes ?? []),
    holdsNames: (column) => column === 1 || classes !== undefined,
    row(index) {
      let [part, k] = [0, index];
      while (k >= parts[part].y.length) k -= parts[part++].y.length;
      const { set, rows, y, naive, nameOf, models } = parts[part];
      const predicted = models.map((model) => model && written(model(k)));
      return [set, nameOf(rows[k]), written(y[k]), written(naive[k]), ...predicted];
    },
  };
}

const TRIAL = ["rmse", "naiveRmse", "coverage", "coverageWhenHigh"] as const;

/** The outlook's steps as `fit` prints them. */
export const outlookRecords = ({ table: { clock } }: Dataset, { steps }: Outlook) =>
  steps.map(({ step, place, ...figures }) => ({ step, time: clock && timeText(place, clock), ...figures }));

export function outlookGrid(dataset: Dataset, outlook: Outlook): Grid {
  const records = outlookRecords(dataset, outlook);
  const header = ["step", "time", "value", "low", "high", ...TRIAL] as const;
  return {
    header: [...header],
    height: records.length,
    row: (k) => header.map((title) => records[k][title]),
  };
}
