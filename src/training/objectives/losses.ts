import type { Rows } from "../../math/matrix";
import type { ObjectiveSettings } from "./objective";

/** What one example costs, given the model's output for it, and how fast that grows with the output. */
export interface Loss {
  value(output: number, actual: number): number;
  slope(output: number, actual: number): number;
  /** A quicker way to both, for a band of rows: sums their values, and turns each output into `share` of its slope. */
  sumLeavingSlopes?(outputs: Float64Array, y: Float64Array, band: Rows, share: number): number;
}

const squared: Loss = {
  value: (output, actual) => (output - actual) * (output - actual),
  slope: (output, actual) => 2 * (output - actual),
};

const absolute: Loss = {
  value: (output, actual) => Math.abs(output - actual),
  slope: (output, actual) => Math.sign(output - actual),
};

/** A parabola up to `delta` and a line beyond it, so that outliers pull no harder than a residual of `delta`. */
class Huber implements Loss {
  constructor(private readonly delta: number) {}

  value(output: number, actual: number): number {
    const size = Math.abs(output - actual);
    return size <= this.delta ? (size * size) / 2 : this.delta * (size - this.delta / 2);
  }

  slope(output: number, actual: number): number {
    return Math.max(-this.delta, Math.min(this.delta, output - actual));
  }
}

/** A quantity's loss. */
export function lossOf({ loss, delta }: ObjectiveSettings): Loss {
  return loss === "absolute" ? absolute : loss === "huber" ? new Huber(delta) : squared;
}
