import type { ObjectiveSettings } from "./objective";

/** What one example costs, as a function of its residual r = prediction − actual. */
export interface Loss {
  value(r: number): number;
  slope(r: number): number;
}

const squared: Loss = { value: (r) => r * r, slope: (r) => 2 * r };

const absolute: Loss = { value: (r) => Math.abs(r), slope: (r) => Math.sign(r) };

/** A parabola up to `delta` and a line beyond it, so that outliers pull no harder than a residual of `delta`. */
class Huber implements Loss {
  constructor(private readonly delta: number) {}

  value(r: number): number {
    const size = Math.abs(r);
    return size <= this.delta ? (r * r) / 2 : this.delta * (size - this.delta / 2);
  }

  slope(r: number): number {
    return Math.max(-this.delta, Math.min(this.delta, r));
  }
}

export function lossOf({ loss, delta }: ObjectiveSettings): Loss {
  return loss === "squared" ? squared : loss === "absolute" ? absolute : new Huber(delta);
}
