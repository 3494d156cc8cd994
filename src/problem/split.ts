import { shuffleInto } from "../math/random";
import { indices, indicesWhere } from "../math/vector";
import type { ProblemSettings } from "./problem";
import type { Windows } from "./windows";

/** Indices of examples, in rising order. */
export interface Split {
  train: Int32Array;
  validation: Int32Array;
}

const [TRAINS, VALIDATES] = [1, 2];

// 0.07 × 100 is 7.000000000000001, which must not round up to 8.
export const validationCount = (examples: number, holdout: number): number =>
  Math.ceil(holdout * examples * (1 - 1e-12));

export function splitExamples(
  { targets, rows }: Windows,
  { holdout, trainingSize, forecast, seed }: ProblemSettings,
): Split {
  const count = validationCount(targets.length, holdout);
  const all = indices(targets.length);
  const cut = all.length - count;
  const size = Math.min(cut, trainingSize ?? cut);
  if (forecast || size === all.length) {
    return { train: all.subarray(cut - size, cut), validation: all.subarray(cut) };
  }
  // Shuffling every row, usable or not, keeps the split nearly the same when the features change.
  const usable = new Uint8Array(rows.length);
  for (const row of targets) usable[row] = 1;
  const drawn = shuffleInto(new Int32Array(usable.length), seed);
  // The first rows drawn validate and the next ones train, so a larger training set holds every smaller one.
  const fates = new Uint8Array(usable.length);
  for (let k = 0, taken = 0; taken < count + size; k++) {
    fates[drawn[k]] = taken < count ? VALIDATES : TRAINS;
    taken += usable[drawn[k]];
  }
  return {
    train: indicesWhere(all.length, (k) => fates[targets[k]] === TRAINS),
    validation: indicesWhere(all.length, (k) => fates[targets[k]] === VALIDATES),
  };
}

/** The examples of both sets, in rising order. */
export function keptExamples({ train, validation }: Split): Int32Array {
  const kept = new Int32Array(train.length + validation.length);
  kept.set(train);
  kept.set(validation, train.length);
  return kept.sort();
}
