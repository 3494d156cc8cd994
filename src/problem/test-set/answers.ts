import { type Column, findColumn, type Table, type TestWindows } from "../../data/dataset";
import { isPresent, quantiles } from "../../data/statistics";
import { onceEach } from "../../math/once";
import { byUsualName } from "../proposing/usual-names";

/** A column this many times further from the answers than the nearest one is not what they answer. */
const CLEARLY_FURTHER = 1.5;

/**
 * The column that the answers belong to; nothing without answers. Few files of answers name it, so it is the one
 * whose last readings they lie near. Between close rivals a usual name decides, and then the `likely` column.
 */
export function answeredColumn(table: Table, test: TestWindows, likely?: Column): Column | undefined {
  const { answers, answersColumn } = test;
  if (!answers?.some(isPresent)) return undefined;
  if (answersColumn !== undefined) return findColumn(table.columns, answersColumn);
  const ranked = table.columns
    .filter((column) => column.role === "measurement" || column === likely)
    .map((column) => ({ column, distance: distanceFrom(answers, column, test) }))
    .sort((a, b) => a.distance - b.distance);
  const rivals = ranked
    .filter(({ distance }) => distance <= CLEARLY_FURTHER * ranked[0].distance)
    .map(({ column }) => column);
  return byUsualName(rivals, table)?.column ?? rivals.find((column) => column === likely) ?? rivals[0];
}

const roughMedian = onceEach(({ values }: Column) => quantiles(values, [0.5])[0]);

/** The total error of the better of two guesses: each window's last reading, or the column's median. */
function distanceFrom(answers: Float64Array, column: Column, { columns, steps }: TestWindows): number {
  const readings = findColumn(columns, column.name)?.values;
  const median = roughMedian(column);
  let [byLast, byMedian] = [0, 0];
  for (const [k, answer] of answers.entries()) {
    if (!isPresent(answer)) continue;
    const last = readings?.subarray(k * steps, (k + 1) * steps).findLast(isPresent) ?? median;
    byLast += Math.abs(answer - last);
    byMedian += Math.abs(answer - median);
  }
  return Math.min(byLast, byMedian);
}
