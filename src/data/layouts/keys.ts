import { indicesWhere } from "../../math/vector";
import { type Field, labelFields, type Sheet } from "../sheet/sheet";
import { allPresent, countWhere, isPresent, isRising, sameValue, sortedPresent } from "../statistics";
import { distinctCount } from "../time/step";

/** Keys are judged on the earliest rows in time, which keeps a large file cheap. */
const JUDGED_ROWS = 20_000;

export function earliestRows(instants: Float64Array): Int32Array {
  const limit = sortedPresent(instants)[JUDGED_ROWS] ?? Infinity;
  return indicesWhere(instants.length, (row) => instants[row] <= limit).slice(0, 2 * JUDGED_ROWS);
}

/** How many different combinations of the columns' values the rows have. */
export function combinations(columns: Float64Array[], rows: Int32Array): number {
  return new Set(Array.from(rows, (row) => columns.map((values) => values[row]).join())).size;
}

/** Whether `keys` tell apart nearly all the rows that `readings` do. */
export const identifies = (keys: Float64Array[], readings: Float64Array[], rows: Int32Array): boolean =>
  combinations(keys, rows) >= 0.98 * combinations([...keys, ...readings], rows);

/** Whether each value of `key` always comes with the same value of `other`. */
export function determines(key: Float64Array, other: Float64Array): boolean {
  const seen = new Map<number, number>();
  return key.every((value, row) => {
    if (!seen.has(value)) seen.set(value, other[row]);
    return sameValue(seen.get(value) ?? Number.NaN, other[row]);
  });
}

const MAX_CANDIDATES = 12;

/** The fields that could name a station or a measurement: text, then whole numbers, with values that recur. */
export function keyFields(sheet: Sheet, excluded: Field[], rows: Int32Array): Field[] {
  const codes = sheet.fields.filter(
    ({ kind, values }) => kind === "number" && allPresent(values, Number.isInteger),
  );
  return [...labelFields(sheet), ...codes]
    .filter(
      (field) =>
        !excluded.includes(field) &&
        countWhere(rows, (row) => isPresent(field.values[row])) >= 0.98 * rows.length,
    )
    .filter(({ values }) => {
      const count = new Set(Array.from(rows, (row) => values[row])).size;
      return count > 1 && count * 2 <= rows.length;
    })
    .slice(0, MAX_CANDIDATES);
}

/**
 * The share of the variation in the readings' magnitude that a label explains. Measurements differ in scale far
 * more than stations do.
 */
export function explainedShare(label: Field, readings: Float64Array): number {
  const groups = new Map<number, { count: number; sum: number }>();
  let [count, sum, squares] = [0, 0, 0];
  for (const [row, reading] of readings.entries()) {
    if (!isPresent(reading)) continue;
    const size = Number.isFinite(reading) ? Math.asinh(reading) : 0;
    const group = groups.get(label.values[row]) ?? { count: 0, sum: 0 };
    groups.set(label.values[row], { count: group.count + 1, sum: group.sum + size });
    count++;
    sum += size;
    squares += size ** 2;
  }
  const between = [...groups.values()].reduce((total, group) => total + group.sum ** 2 / group.count, 0);
  return (between - sum ** 2 / count) / (squares - sum ** 2 / count) || 0;
}

/** Whether a fair share of the rows have the time of another row. */
export const timesAreShared = (instants: Float64Array): boolean =>
  !isRising(instants) && distinctCount(instants) * 1.1 < countWhere(instants, isPresent);
