import { shuffleInto } from "../math/random";
import { indices } from "../math/vector";
import type { ProblemSettings } from "./problem";
import type { Windows } from "./windows";

/** Indices of examples, in rising order. */
export interface Split {
  train: Int32Array;
  validation: Int32Array;
}

export function split({ targets, series }: Windows, { holdout, forecast, seed }: ProblemSettings): Split {
  // 0.07 × 100 is 7.000000000000001, which must not round up to 8.
  const count = Math.ceil(holdout * targets.length * (1 - 1e-12));
  const all = indices(targets.length);
  if (forecast || count === 0) {
    return { train: all.subarray(0, all.length - count), validation: all.subarray(all.length - count) };
  }
  // Shuffling every row, usable or not, keeps the split nearly the same when the features change.
  const usable = new Uint8Array(series.rows.length);
  for (const row of targets) usable[row] = 1;
  const drawn = shuffleInto(new Int32Array(usable.length), seed).filter((row) => usable[row]);
  const held = new Uint8Array(usable.length);
  for (const row of drawn.subarray(0, count)) held[row] = 1;
  return { train: all.filter((k) => !held[targets[k]]), validation: all.filter((k) => held[targets[k]]) };
}
