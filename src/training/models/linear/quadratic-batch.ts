import type { Eigenpair } from "../../../math/lanczos";
import { dot } from "../../../math/vector";
import type { Basis } from "../../basis";
import type { Batches } from "../../batches";
import type { Objective } from "../../objectives/objective";
import type { Update } from "../../optimizers/optimizer";

/** A distance below this share of the weights' length is a matter of rounding. */
const ROUNDING = 1e-14;

/**
 * Above the limit, a run that has settled in the steepest direction is thrown out again by its rounding errors
 * alone. The Hessian makes none of those that the rows do, so the rows are read until the errors have grown.
 */
export class QuadraticBatch implements Batches {
  readonly perEpoch = 1;
  private steepestAxis?: Float64Array;

  constructor(
    private readonly basis: Basis,
    private readonly rows: Objective,
    /** The run's stability limit. */
    private readonly limit: number,
    private readonly steepest: Eigenpair,
  ) {}

  writeGradient({ weights, gradient, rate }: Update): number {
    if (rate <= this.limit || !this.hasSettled(weights, gradient)) return 0;
    const { rows, basis } = this;
    rows.evaluate(basis.leave(weights), gradient);
    gradient.set(basis.enter(gradient));
    return rows.cost;
  }

  private hasSettled(weights: Float64Array, gradient: Float64Array): boolean {
    const { value, vector } = this.steepest;
    this.steepestAxis ??= this.basis.enter(vector);
    return Math.abs(dot(this.steepestAxis, gradient)) / value <= ROUNDING * Math.sqrt(dot(weights, weights));
  }
}
