import { indicesWhere, pick } from "../math/vector";
import type { SetName } from "./problem";

/** A model's outputs for the examples that it is judged on. */
export interface Judged {
  /** What counts as yes, as text. */
  question: string;
  set: SetName;
  rows: Int32Array;
  actual: Float64Array;
  outputs: Float64Array;
  /** The error that its target is judged by: its name, and its value if any answer is known. */
  measure: string;
  errorOf(outputs: Float64Array, actual: Float64Array): number | null;
}

/** Two models' errors on the examples that both held out. */
export interface Comparison {
  measure: string;
  count: number;
  /** Whether those are all that either held out, so that the table's own figures can be compared. */
  isWhole: boolean;
  pinned: number | null;
  current: number | null;
}

export function compare(pinned: Judged, current: Judged): Comparison {
  const places = new Map(
    pinned.set === current.set && pinned.set !== "train" ? Array.from(pinned.rows, (row, k) => [row, k]) : [],
  );
  const both = indicesWhere(current.rows.length, (k) => places.has(current.rows[k]));
  const inPin = both.map((k) => places.get(current.rows[k]) ?? 0);
  // Another threshold asks another question of the same rows.
  const isSameQuestion = pinned.question === current.question;
  const count = isSameQuestion ? both.length : 0;
  const actual = pick(current.actual, both.subarray(0, count));
  return {
    measure: current.measure,
    count,
    isWhole: count === pinned.rows.length && count === current.rows.length,
    pinned: pinned.errorOf(pick(pinned.outputs, inPin), actual),
    current: current.errorOf(pick(current.outputs, both), actual),
  };
}
