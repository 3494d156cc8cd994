import { allocate } from "../../math/heap";
import { type Moments, meanProduct } from "../../math/moments";
import { square } from "../../math/portable";
import { addProduct, transposed, viewOf } from "../../math/product";

/** This share of the diagonal keeps collinear columns solvable without moving any other solution. */
const JITTER = 1e-9;

/**
 * One block of rows, predicted by least squares on the others. It holds what is left of each column, the target last,
 * once the columns in use have explained all that they can of it. Only the lower triangles are kept up to date.
 */
export class Fold {
  /** Mean products over the other rows. */
  private readonly rest: Float64Array;
  /** Covariances and means over the block. */
  private readonly held: Float64Array;
  private readonly means: Float64Array;
  /** Room for the four vectors of one step. */
  private readonly step: Float64Array;

  private constructor(
    readonly count: number,
    readonly size: number,
  ) {
    this.rest = allocate(size * size);
    this.held = allocate(size * size);
    this.means = new Float64Array(size);
    this.step = new Float64Array(4 * size);
  }

  static of(held: Moments, rest: Moments, intercept: boolean): Fold {
    const fold = new Fold(held.count, held.means.length);
    fold.held.set(held.covariance.data);
    for (let i = 0; i < fold.size; i++) {
      fold.means[i] = held.means[i] - (intercept ? rest.means[i] : 0);
      for (let j = 0; j < i; j++) fold.rest[fold.at(i, j)] = meanProduct(rest, i, j, intercept);
      fold.rest[fold.at(i, i)] = meanProduct(rest, i, i, intercept) * (1 + JITTER) || 1;
    }
    return fold;
  }

  /** What is left of the target is the residual. */
  get squaredError(): number {
    const { count, held, means } = this;
    return count * (Math.max(0, held[held.length - 1]) + square(means[means.length - 1]));
  }

  /** A copy of the columns in these places. */
  only(kept: number[], copy = new Fold(this.count, kept.length)): Fold {
    for (let i = 0; i < kept.length; i++) {
      copy.means[i] = this.means[kept[i]];
      for (let j = 0; j <= i; j++) copy.take(copy.at(i, j), this, this.at(kept[i], kept[j]));
    }
    return copy;
  }

  /**
   * A step of Gaussian elimination: from each unused column, takes the multiple of the one at `place` that fits it on
   * the other rows. The `first` unused column moves to that place, so that those left stay together.
   */
  use(place: number, first: number): void {
    const { rest, held, means, step, size } = this;
    const pivot = rest[this.at(place, place)];
    const root = Math.sqrt(pivot);
    const half = held[this.at(place, place)] / pivot / 2;
    const mean = means[place] / root;
    const left = size - first - 1;
    for (let k = 0, j = first + 1; k < left; k++, j++) {
      const source = j === place ? first : j;
      const share = rest[this.at(source, place)] / root;
      const overlap = held[this.at(source, place)] / root - half * share;
      this.take(this.at(j, place), this, this.at(source, first));
      means[j] = means[source] - share * mean;
      step[k] = -share;
      step[left + k] = -overlap;
      step[2 * left + k] = overlap;
      step[3 * left + k] = share;
    }
    const unused = (matrix: Float64Array) => viewOf(matrix, left, left, (first + 1) * (size + 1), size);
    addProduct(viewOf(step, left, 1), viewOf(step, 1, left, 3 * left), unused(rest), 0);
    addProduct(transposed(viewOf(step, 2, left)), viewOf(step, 2, left, 2 * left), unused(held), 0);
  }

  private at(i: number, j: number): number {
    return Math.max(i, j) * this.size + Math.min(i, j);
  }

  private take(to: number, source: Fold, from: number): void {
    this.rest[to] = source.rest[from];
    this.held[to] = source.held[from];
  }
}
