import { countWhere, isPresent } from "../data/statistics";
import { indicesWhere, pick } from "../math/vector";
import type { SetName } from "./problem";

/** A model's outputs for the examples that it is judged on. */
export interface Judged {
  /** What counts as yes, as text. */
  question: string;
  set: SetName;
  rows: Int32Array;
  /** In the units of the outputs, which for one model may be logarithms and for the other not. */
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
  const isScoredByBoth = (k: number): boolean =>
    isPresent(current.actual[k]) && isPresent(pinned.actual[places.get(current.rows[k]) ?? -1] ?? NaN);
  // Another threshold asks another question of the same rows.
  const both = indicesWhere(pinned.question === current.question ? current.rows.length : 0, isScoredByBoth);
  const inPin = both.map((k) => places.get(current.rows[k]) ?? 0);
  const count = both.length;
  return {
    measure: current.measure,
    count,
    isWhole: [pinned, current].every(({ actual }) => countWhere(actual, isPresent) === count),
    pinned: pinned.errorOf(pick(pinned.outputs, inPin), pick(pinned.actual, inPin)),
    current: current.errorOf(pick(current.outputs, both), pick(current.actual, both)),
  };
}
