import type { Column } from "../../data/dataset";
import { onceEach } from "../../math/once";
import { pick } from "../../math/vector";
import type { Missing } from "../problem";

/** A table's rows as the steps that windows are cut from. */
export interface Steps {
  /** In the order of time for a forecast, and otherwise as they come. */
  rows: Int32Array;
  /** Each row's place in time, in steps. Null in a table, whose rows have nothing to do with each other. */
  ticks: ArrayLike<number> | null;
}

/** A reading stands in for at most this many steps after it. */
export const MAX_CARRY = 3;

export const hasGaps = onceEach(({ values }: Column) => values.includes(NaN));

/** A column step by step. With `fill`, a forecast's short holes take the last reading. */
export function readingsAt(column: Column, { rows, ticks }: Steps, missing: Missing = "drop"): Column {
  if (!ticks) return column;
  const values = pick(column.values, rows);
  if (missing === "fill" && hasGaps(column)) carryForward(values, ticks, MAX_CARRY);
  return { ...column, values };
}

/** Fills each hole, in place, with the last reading before it, if that is at most `reach` steps old. */
export function carryForward(values: Float64Array, ticks: ArrayLike<number>, reach: number): Float64Array {
  for (let at = 0, last = -1; at < values.length; at++) {
    if (!Number.isNaN(values[at])) last = at;
    else if (last >= 0 && ticks[at] - ticks[last] <= reach) values[at] = values[last];
  }
  return values;
}
