import { type Matrix, squareOf } from "../../math/matrix";
import { type Moments, meanProduct, momentsOf, pool } from "../../math/moments";
import { square } from "../../math/portable";
import { asPart, type Work } from "../../math/work";
import type { Examples } from "../../problem/problem";

export const FOLDS = 12;
/** This share of the diagonal keeps collinear columns solvable without moving any other solution. */
const JITTER = 1e-9;

/**
 * One block of rows, predicted by least squares on the others. It holds what is left of each column, the target last,
 * once the columns in use have explained all that they can of it. Only the lower triangles are kept up to date.
 */
class Fold {
  constructor(
    readonly count: number,
    /** Mean products over the other rows. */
    private readonly rest: Matrix,
    /** Covariances and means over the block. */
    private readonly held: Matrix,
    private readonly means: Float64Array,
  ) {}

  static of(held: Moments, rest: Moments, intercept: boolean): Fold {
    const normal = squareOf(rest.means.length, (i, j) => {
      const product = meanProduct(rest, i, j, intercept);
      return i === j ? product * (1 + JITTER) || 1 : product;
    });
    const means = held.means.map((mean, j) => mean - (intercept ? rest.means[j] : 0));
    return new Fold(held.count, normal, held.covariance, means);
  }

  /** What is left of the target is the residual. */
  get squaredError(): number {
    const { count, held, means } = this;
    return count * (Math.max(0, held.data[held.data.length - 1]) + square(means[means.length - 1]));
  }

  /** A copy of these columns and the target. */
  only(columns: number[]): Fold {
    const kept = [...columns, this.means.length - 1];
    const part = (matrix: Matrix): Matrix => squareOf(kept.length, (i, j) => entry(matrix, kept[i], kept[j]));
    const means = new Float64Array(kept.length).map((_, k) => this.means[kept[k]]);
    return new Fold(this.count, part(this.rest), part(this.held), means);
  }

  /** A step of Gaussian elimination: from each unused column, takes the multiple of this one that fits it on the other rows. */
  use(column: number, used: Set<number>): void {
    const { rest, held, means } = this;
    const pivot = entry(rest, column, column);
    const root = Math.sqrt(pivot);
    const half = entry(held, column, column) / pivot / 2;
    const mean = means[column] / root;
    const shares = means.map((_, j) => entry(rest, j, column) / root);
    const overlaps = shares.map((share, j) => entry(held, j, column) / root - half * share);
    const [products, covariances] = [rest.data, held.data];
    const first = means.findIndex((_, j) => !used.has(j));
    for (let i = first; i < means.length; i++) {
      if (used.has(i)) continue;
      const share = shares[i];
      const overlap = overlaps[i];
      means[i] -= share * mean;
      for (let j = first, at = i * means.length + j; j <= i; j++, at = (at + 1) | 0) {
        products[at] -= share * shares[j];
        covariances[at] -= share * overlaps[j] + overlap * shares[j];
      }
    }
  }
}

const entry = ({ data, width }: Matrix, i: number, j: number): number =>
  data[Math.max(i, j) * width + Math.min(i, j)];

/** A least-squares fit that grows by a column at a time, with each block of rows predicted from the others. */
export class CrossValidation {
  private readonly used = new Set<number>();

  private constructor(private readonly folds: Fold[]) {}

  /** With no column in use. It never needs the rows again. */
  static *of({ x, y }: Examples, rows: Int32Array[], intercept: boolean): Work<CrossValidation> {
    const blocks: Moments[] = [];
    for (const [k, block] of rows.entries())
      if (block.length > 0)
        blocks.push(yield* asPart(momentsOf(x, y, block), k / rows.length, (k + 1) / rows.length));
    const folds: Fold[] = [];
    for (const held of blocks) {
      folds.push(Fold.of(held, pool(blocks.filter((block) => block !== held)), intercept));
      yield 1;
    }
    return new CrossValidation(folds);
  }

  /** Infinity where rounding has left no solution. */
  get rmse(): number {
    const total = (of: (fold: Fold) => number): number => this.folds.reduce((sum, fold) => sum + of(fold), 0);
    const rmse = Math.sqrt(total((fold) => fold.squaredError) / total((fold) => fold.count));
    return Number.isNaN(rmse) ? Infinity : rmse;
  }

  /** A copy that can use only these columns, which it numbers from 0. */
  *only(columns: number[]): Work<CrossValidation> {
    const folds: Fold[] = [];
    for (const fold of this.folds) {
      folds.push(fold.only(columns));
      if (columns.length > 100) yield 0;
    }
    return new CrossValidation(folds);
  }

  *use(columns: number[]): Work<void> {
    for (const [k, column] of columns.entries()) {
      this.used.add(column);
      for (const fold of this.folds) fold.use(column, this.used);
      yield k / columns.length;
    }
  }

  /** What the RMSE would be with these columns too. */
  *rmseWith(columns: number[]): Work<number> {
    const trial = yield* this.only(columns);
    yield* trial.use([...columns.keys()]);
    return trial.rmse;
  }
}
