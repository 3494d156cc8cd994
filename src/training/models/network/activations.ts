import { tanh } from "../../../math/exponential";
import type { NetworkSettings } from "../model";

/**
 * The bend that a hidden unit gives its sum. Without one, any number of layers would still be a line. Each array has
 * a row for each of `count` examples and a column for each unit, but a row of `values` starts with a 1.
 */
export interface Activation {
  apply(sums: Float64Array, values: Float64Array, count: number, units: number): void;
  /** Multiplies each of `slopes` by the bend's own slope, given the value that it gave. */
  passBack(values: Float64Array, slopes: Float64Array, count: number, units: number): void;
}

export const ACTIVATIONS: Record<NetworkSettings["activation"], Activation> = {
  relu: {
    apply(sums, values, count, units) {
      // This is max(0, sum), without a branch for the processor to guess wrong.
      for (let row = 1, at = 0; row <= count; row++)
        for (const end = at + units; at < end; at++) values[at + row] = (sums[at] + Math.abs(sums[at])) / 2;
    },
    passBack(values, slopes, count, units) {
      for (let row = 1, at = 0; row <= count; row++)
        for (const end = at + units; at < end; at++) slopes[at] *= +(values[at + row] > 0);
    },
  },
  tanh: {
    apply(sums, values, count, units) {
      for (let row = 1, at = 0; row <= count; row++)
        for (const end = at + units; at < end; at++) values[at + row] = tanh(sums[at]);
    },
    passBack(values, slopes, count, units) {
      for (let row = 1, at = 0; row <= count; row++)
        for (const end = at + units; at < end; at++) slopes[at] *= 1 - values[at + row] * values[at + row];
    },
  },
};
