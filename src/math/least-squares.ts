import { pseudoinverse, type Solver } from "./decompose";
import { type Matrix, multiply, multiplyTransposed, squareOf } from "./matrix";
import { type Moments, meanProduct } from "./moments";
import { square } from "./portable";
import { addScaled, difference, dot, meanSquare } from "./vector";
import type { Work } from "./work";

export type Conditioning = "unique" | "collinear" | "ill-conditioned";

/** A direction that moves standardised predictions by less than this does not move them at all. */
const FLAT = 1e-11;
const REFINEMENTS = 2;

/**
 * Minimises mean((X·w − y)²) + ridge · Σw², for any y. With an intercept, X's first column is all ones and
 * its weight is not penalised. The normal equations are solved on standardised columns, where they are best
 * conditioned, and the solution is refined against the true residuals.
 */
export class LeastSquares {
  /** The columns that vary, with the factor that standardises each. */
  private readonly columns: number[] = [];
  private readonly factors: number[] = [];
  private readonly constantColumns: number;
  private readonly solveNormal: Solver;
  private readonly flatDirections: Float64Array[];

  constructor(
    private readonly x: Matrix,
    private readonly moments: Moments,
    private readonly intercept: boolean,
    private readonly ridge: number,
  ) {
    const { columns, factors } = this;
    const normal = (i: number, j: number): number =>
      meanProduct(moments, i, j, intercept) + (i === j ? ridge : 0);
    const first = Number(intercept);
    for (let j = first; j < x.width; j++) {
      if (meanProduct(moments, j, j, intercept) === 0) continue;
      columns.push(j);
      factors.push(1 / Math.sqrt(normal(j, j)));
    }
    this.constantColumns = x.width - first - columns.length;
    const { solve, flat } = pseudoinverse(
      squareOf(columns.length, (i, j) => normal(columns[i], columns[j]) * (factors[i] * factors[j])),
    );
    this.solveNormal = solve;
    this.flatDirections = flat;
  }

  /** How many directions in weight space leave the objective unchanged. */
  get nullity(): number {
    return this.ridge > 0 ? 0 : this.constantColumns + this.flatDirections.length;
  }

  /** Exactly collinear columns cancel to nothing on the rows; nearly collinear ones leave a trace. */
  get conditioning(): Conditioning {
    const movesPredictions = (direction: Float64Array): boolean =>
      meanSquare(multiply(this.x, this.toWeights(direction, 0))) > square(FLAT);
    if (this.flatDirections.slice(-8).some(movesPredictions)) return "ill-conditioned";
    const mimicsIntercept = (mean: number, j: number): boolean =>
      j > 0 && j < this.x.width && mean !== 0 && !this.columns.includes(j);
    const hasSecondIntercept = this.ridge === 0 && this.moments.means.some(mimicsIntercept);
    return this.flatDirections.length > 0 || hasSecondIntercept ? "collinear" : "unique";
  }

  *solve(y: Float64Array): Work<Float64Array> {
    const weights = new Float64Array(this.x.width);
    for (let pass = 0; pass <= REFINEMENTS; pass++) {
      this.improve(weights, pass === 0 ? y : difference(y, multiply(this.x, weights)));
      yield (pass + 1) / (REFINEMENTS + 1);
    }
    return weights;
  }

  /** Moves `weights` to the solution, given what they leave unexplained: y − X·weights. */
  improve(weights: Float64Array, shortfall: Float64Array): void {
    const { x } = this;
    this.follow(
      weights,
      multiplyTransposed(x, shortfall).map((sum) => sum / x.height),
    );
  }

  /** The same, given the mean of each column times the shortfall. */
  follow(weights: Float64Array, crossProducts: Float64Array): void {
    const { columns, factors, intercept, ridge } = this;
    const offset = intercept ? crossProducts[0] : 0;
    const rightSide = columns.map(
      (j, k) => (crossProducts[j] - offset * this.moments.means[j] - ridge * weights[j]) * factors[k],
    );
    addScaled(weights, 1, this.toWeights(this.solveNormal(rightSide), offset));
  }

  private toWeights(standardised: ArrayLike<number>, offset: number): Float64Array {
    const weights = new Float64Array(this.x.width);
    this.columns.forEach((j, k) => {
      weights[j] = standardised[k] * this.factors[k];
    });
    if (this.intercept) weights[0] = offset - dot(weights, this.moments.means);
    return weights;
  }
}
