import { type Dataset, findColumn, type HeldTable, type Table } from "../../data/dataset";
import { toSeries } from "../../data/series";
import { extent } from "../../data/statistics";
import { counted } from "../../math/format";
import { onceEach } from "../../math/once";
import { pick } from "../../math/vector";
import type { ProblemSettings } from "../problem";
import { copiesAmong, copiesIn } from "./repeats";

// A held-out row that a model may have learnt cannot be scored. Such rows are marked with 1.

/** The rows of a file that are also rows of the table, or lie within its series. */
export function seenRows(held: HeldTable, table: Table, { forecast, split }: ProblemSettings): Uint8Array {
  const { clock, skipped } = table;
  const seen = Uint8Array.from(copiesIn(held, table), (row) => Number(row >= 0 && !skipped?.[row]));
  if (!clock || !held.clock || !(forecast || split === "time")) return seen;
  const [first, last] = extent(clock.instants.map((instant, row) => (skipped?.[row] ? NaN : instant)));
  // A period that is left out may be kept for just this.
  const spared = new Set(skipped && clock.instants.filter((_, row) => skipped[row]));
  for (const [row, instant] of held.clock.instants.entries())
    if (instant >= first && instant <= last && !spared.has(instant)) seen[row] = 1;
  return seen;
}

/** For each test window, the row of its answer if the series holds that same stretch of readings, or else −1. */
const answerRowsOf = onceEach((dataset: Dataset): Int32Array => {
  const { test } = dataset;
  if (!test) return new Int32Array(0);
  const { steps, ids } = test;
  const { rows } = toSeries(dataset);
  const starts = Math.max(0, rows.length - steps);
  const [own, sought]: Float64Array[][] = [[], []];
  for (const { name, values } of test.columns) {
    const column = findColumn(dataset.table.columns, name);
    if (column?.role !== "measurement") continue;
    const series = pick(column.values, rows);
    for (let step = 0; step < steps; step++) {
      own.push(series.subarray(step, step + starts));
      sought.push(Float64Array.from(ids, (_, k) => values[k * steps + step]));
    }
  }
  return copiesAmong(sought, own, ids.length).map((start) => (start < 0 ? -1 : rows[start + steps]));
});

/** The test rows or windows that the training or validation file has too. A submission learns from both. */
export function seenInTest(whole: Dataset, skipped: Table["skipped"], settings: ProblemSettings): Uint8Array {
  const { test, testTable, validation } = whole;
  if (test) return Uint8Array.from(answerRowsOf(whole), (row) => Number(row >= 0 && !skipped?.[row]));
  if (!testTable) return new Uint8Array(0);
  const seen = seenRows(testTable, { ...whole.table, skipped }, settings);
  return validation ? seenRows(testTable, validation, settings).map((mark, row) => mark | seen[row]) : seen;
}

export const seenNote = (count: number, noun: string): string =>
  `Did not score ${counted(count, noun)} that the training data also holds, or that ${count === 1 ? "lies" : "lie"} within its times. Only new data can test a model.`;
