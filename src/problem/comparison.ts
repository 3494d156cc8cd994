import { indicesWhere, pick } from "../math/vector";
import { score } from "./model";
import type { SetName } from "./problem";

/** A model's predictions for the examples that it is judged on. */
export interface Judged {
  set: SetName;
  rows: Int32Array;
  actual: Float64Array;
  predicted: Float64Array;
}

/** Two models' RMSE on the examples that both held out. */
export interface Comparison {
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
  const shared = indicesWhere(current.rows.length, (k) => places.has(current.rows[k]));
  const actual = pick(current.actual, shared);
  const rmseOf = (predicted: Float64Array, at: Int32Array): number | null =>
    score(pick(predicted, at), actual)?.rmse ?? null;
  return {
    count: shared.length,
    isWhole: shared.length === pinned.rows.length && shared.length === current.rows.length,
    pinned: rmseOf(
      pinned.predicted,
      shared.map((k) => places.get(current.rows[k]) ?? 0),
    ),
    current: rmseOf(current.predicted, shared),
  };
}
