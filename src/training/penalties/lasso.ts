import { type Matrix, multiply, multiplyTransposed } from "../../math/matrix";
import { type Moments, meanProduct } from "../../math/moments";
import { difference, dot } from "../../math/vector";
import type { Work } from "../../math/work";
import { ActiveSet } from "./active-set";

/**
 * Minimises mean((X·w − y)²) + ridge · Σw² + l1 · Σ|w| exactly, from X's moments. With an intercept, X's first column
 * is all ones and its weight is not penalised.
 */
export class Lasso {
  private readonly set: ActiveSet;
  private readonly size: number;

  constructor(
    private readonly moments: Moments,
    private readonly intercept: boolean,
    private readonly ridge: number,
  ) {
    this.size = moments.means.length - 1;
    const varies = (j: number): boolean => meanProduct(moments, j, j, intercept) > 0;
    this.set = new ActiveSet(
      this.size,
      (i, j) => meanProduct(moments, i, j, intercept) + (i === j && varies(j) ? ridge : 0),
    );
  }

  /** Whether the last solution is the only one. */
  get isUnique(): boolean {
    return this.ridge > 0 || !this.set.hasTie;
  }

  /** For the moments' own target. A `start` near the solution only saves time. */
  solve(l1: number, start: Float64Array = new Float64Array(this.size)): Work<Float64Array> {
    const { moments, size, intercept } = this;
    const { means, covariance } = moments;
    const lessTarget = Float64Array.of(...start, -1);
    const residual = dot(means, lessTarget);
    const slopes = multiply(covariance, lessTarget).subarray(0, size);
    const centred = slopes.map((slope, j) => slope + (intercept ? 0 : residual * means[j]));
    return this.descend(l1, start, centred, intercept ? -residual : 0);
  }

  /** For any target, given the mean of each column times what `start` leaves unexplained. */
  follow(l1: number, start: Float64Array, crossProducts: Float64Array): Work<Float64Array> {
    const offset = this.intercept ? crossProducts[0] : 0;
    const slopes = crossProducts.map((product, j) => offset * this.moments.means[j] - product);
    return this.descend(l1, start, slopes, offset);
  }

  /** The same, given the rows and what is left unexplained of each. */
  improve(l1: number, start: Float64Array, x: Matrix, shortfall: Float64Array): Work<Float64Array> {
    return this.follow(
      l1,
      start,
      multiplyTransposed(x, shortfall).map((sum) => sum / x.height),
    );
  }

  /** It works on half the objective, with centred columns. `offset` is the mean of what is left unexplained. */
  private *descend(
    l1: number,
    start: Float64Array,
    slopes: Float64Array,
    offset: number,
  ): Work<Float64Array> {
    const gradient = slopes.map((slope, j) => slope + this.ridge * start[j]);
    const weights = yield* this.set.minimise(start, gradient, new Float64Array(this.size).fill(l1 / 2));
    if (!this.intercept) return weights;
    weights[0] = start[0];
    weights[0] += offset - dot(difference(weights, start), this.moments.means);
    return weights;
  }
}
