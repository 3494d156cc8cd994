import { shuffleInto } from "../math/random";
import { indices, indicesWhere } from "../math/vector";
import type { ProblemSettings } from "./problem";
import type { Windows } from "./windows";

/** Indices of examples, in rising order. */
export interface Split {
  train: Int32Array;
  validation: Int32Array;
}

// 0.07 × 100 is 7.000000000000001, which must not round up to 8.
export const validationCount = (examples: number, holdout: number): number =>
  Math.ceil(holdout * examples * (1 - 1e-12));

export function splitExamples(
  { targets, rows }: Windows,
  { holdout, forecast, seed }: ProblemSettings,
): Split {
  const count = validationCount(targets.length, holdout);
  const all = indices(targets.length);
  if (forecast || count === 0) {
    return { train: all.subarray(0, all.length - count), validation: all.subarray(all.length - count) };
  }
  // Shuffling every row, usable or not, keeps the split nearly the same when the features change.
  const usable = new Uint8Array(rows.length);
  for (const row of targets) usable[row] = 1;
  const drawn = shuffleInto(new Int32Array(usable.length), seed);
  const held = new Uint8Array(usable.length);
  for (let k = 0, taken = 0; taken < count; k++) {
    held[drawn[k]] = 1;
    taken += usable[drawn[k]];
  }
  return {
    train: indicesWhere(all.length, (k) => !held[targets[k]]),
    validation: indicesWhere(all.length, (k) => held[targets[k]]),
  };
}
