import type { Dataset } from "../data/dataset";
import { isPresent } from "../data/statistics";
import { timeText } from "../data/time/time-text";
import { type Matrix, rowsBetween } from "../math/matrix";
import { inFileUnits } from "../problem/logarithms";
import { type Problem, SET_NAMES } from "../problem/problem";
import { testIds } from "../problem/set-tables";
import type { Future } from "../training/outlook/future-rows";
import type { Outlook } from "../training/outlook/outlook";
import { predict } from "../training/predict";
import type { Grid } from "./csv";
import { namerOf } from "./example-names";
import type { ExportSource, Fitted, Outcome } from "./source";

const ROWS_AT_ONCE = 1024;

/** Predicts rows as they are asked for, a band at a time, so that a long export never holds them all. */
function inBands({ predictor, weights }: Fitted, x: Matrix): (row: number) => number {
  let from = -1;
  let band: Float64Array;
  return (row) => {
    if (row - (row % ROWS_AT_ONCE) !== from) {
      from = row - (row % ROWS_AT_ONCE);
      band = predict(predictor, rowsBetween(x, from, from + ROWS_AT_ONCE), weights);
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
    ...(reference.separation === "complete"
      ? []
      : [{ title: reference.label.toLowerCase(), predictor: reference, weights: reference.weights }]),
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
      ({ predictor, weights }) => weights && inBands({ predictor, weights }, examples.x),
    );
    const [y, naive] = [examples.y, examples.naive].map((each) => inFileUnits(problem.settings, each));
    return { set, rows: examples.rows, y, naive, nameOf: namerOf(dataset, set), models };
  });
  const ids = problem.sets.test && testIds(dataset);
  const label = `${dataset.table.clock ? "time" : "row"}${ids ? " or id" : ""}`;
  return {
    header: ["set", label, "actual", "naive guess", ...columns.map(({ title }) => title)],
    height: parts.reduce((sum, { y }) => sum + y.length, 0),
    texts: ids ?? [],
    holdsNames: (column) => column === 1,
    row(index) {
      let [part, k] = [0, index];
      while (k >= parts[part].y.length) k -= parts[part++].y.length;
      const { set, rows, y, naive, nameOf, models } = parts[part];
      const cells = [set, nameOf(rows[k]), y[k], naive[k]];
      const ahead = set === "test" && future && isPresent(future[k]) ? future[k] : null;
      for (const model of models) cells.push(model && (ahead ?? model(k)));
      return cells;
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
