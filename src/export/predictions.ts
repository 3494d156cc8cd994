import type { Clock, Dataset } from "../data/dataset";
import { type Examples, SET_NAMES, type SetName } from "../problem/problem";
import { predict } from "../training/predict";
import type { Cell, Grid } from "./csv";
import type { ExportSource, Outcome } from "./source";

/** The time as the file wrote it, in ISO order. */
function timeAt({ instants, offset, step, hasYear }: Clock, row: number): string | null {
  if (Number.isNaN(instants[row])) return null;
  const text = new Date(instants[row] + offset).toISOString().replace("T", " ");
  return text.slice(hasYear ? 0 : 5, step.unit === "millisecond" && step.size < 1000 ? -1 : -5);
}

/** A test window's id; for any other example its target's time, or its row counted from 1. */
function labelOf({ table, test }: Dataset, set: SetName, row: number): Cell {
  if (set === "test") return test?.ids[row];
  return table.clock ? timeAt(table.clock, row) : row + 1;
}

export function predictionsGrid({ dataset, task }: ExportSource, outcomes: Outcome[]): Grid {
  const { reference } = task;
  const parts = SET_NAMES.flatMap((set) => {
    const examples = task.problem.sets[set];
    if (!examples) return [];
    const runs = outcomes.map(({ weights }) => weights && predict(task, examples.x, weights));
    return { set, ...examples, predicted: [predict(reference, examples.x, reference.weights), ...runs] };
  });
  const label = `${dataset.table.clock ? "time" : "row"}${task.problem.sets.test ? " or id" : ""}`;
  return {
    header: [
      "set",
      label,
      "actual",
      "naive guess",
      reference.label.toLowerCase(),
      ...outcomes.map(({ name, status }) => (status === "diverging" ? `${name} (diverging)` : name)),
    ],
    height: parts.reduce((sum, { y }) => sum + y.length, 0),
    row(index) {
      let [part, k] = [0, index];
      while (k >= parts[part].y.length) k -= parts[part++].y.length;
      const { set, rows, y, naive, predicted } = parts[part];
      return [set, labelOf(dataset, set, rows[k]), y[k], naive[k], ...predicted.map((each) => each?.[k])];
    },
  };
}

export function submissionGrid(
  { dataset, task }: ExportSource,
  { x, rows }: Examples,
  weights: Float64Array,
): Grid {
  const predicted = predict(task, x, weights);
  return {
    header: ["id", "value"],
    height: rows.length,
    row: (k) => [labelOf(dataset, "test", rows[k]), predicted[k]],
  };
}
