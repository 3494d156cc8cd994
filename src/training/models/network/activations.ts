import { tanh } from "../../../math/exponential";
import type { NetworkSettings } from "../model";

/** The bend that a hidden unit gives its sum. Without one, any number of layers would still be a line. */
export interface Activation {
  value(sum: number): number;
  /** Its slope, given the value that it gave. */
  slope(value: number): number;
}

export const ACTIVATIONS: Record<NetworkSettings["activation"], Activation> = {
  // This is max(0, sum), without a branch for the processor to guess wrong.
  relu: { value: (sum) => (sum + Math.abs(sum)) / 2, slope: (value) => +(value > 0) },
  tanh: { value: tanh, slope: (value) => 1 - value * value },
};
