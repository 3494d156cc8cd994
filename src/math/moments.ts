import { allocate } from "./heap";
import { addRows, type Matrix, squareOf } from "./matrix";
import { addProduct, transposed, viewOf } from "./product";
import { difference, indices } from "./vector";
import { SLICE, type Work } from "./work";

/** All that least squares needs to know of some rows. The target is the last column. */
export interface Moments {
  count: number;
  means: Float64Array;
  /** The Gram matrix of the centred columns, divided by `count`. Centring first avoids cancellation. */
  covariance: Matrix;
}

/** Rows per block: few enough that a block stays in the processor's cache. */
const BLOCK = 64;

/**
 * Covariances between two columns before `from` are left for the caller to fill in. `importance` says how much each
 * of `rows` counts, and averages 1.
 */
export function* momentsOf(
  x: Matrix,
  y: Float64Array,
  rows: Int32Array = indices(x.height),
  from = 0,
  importance?: Float64Array,
): Work<Moments> {
  const count = rows.length;
  const means = meansOf(x, y, rows, importance ?? new Float64Array(count).fill(1));
  const { length: width } = means;
  // In one array, and so in one heap.
  const both = allocate((BLOCK + width) * width);
  const sums = both.subarray(BLOCK * width);
  const wanted = viewOf(sums, width - from, width, from * width);
  const blocksPerSlice = Math.ceil(SLICE / (BLOCK * width * wanted.height));
  for (let start = 0; start < count; start += BLOCK) {
    const some = rows.subarray(start, start + BLOCK);
    centreInto(both, x, y, some, means, importance?.subarray(start, start + BLOCK));
    const later = viewOf(both, some.length, wanted.height, from, width);
    addProduct(transposed(later), viewOf(both, some.length, width), wanted, from);
    if ((start / BLOCK) % blocksPerSlice === 0) yield start / count;
  }
  const entry = (i: number, j: number): number => sums[Math.max(i, j) * width + Math.min(i, j)] / count;
  return { count, means, covariance: squareOf(width, entry) };
}

/** The mean of column i times column j, centred or as they are. */
export function meanProduct({ means, covariance }: Moments, i: number, j: number, centred: boolean): number {
  return covariance.data[i * covariance.width + j] + (centred ? 0 : means[i] * means[j]);
}

/** The root mean square that the rows' weighted sums would have if no terms cancelled. The true one is no larger. */
export const uncancelledSize = (moments: Moments, weights: Float64Array): number =>
  weights.reduce((sum, w, j) => sum + Math.abs(w) * Math.sqrt(meanProduct(moments, j, j, false)), 0);

/** The moments of several groups of rows taken together. */
export function pool(groups: Moments[]): Moments {
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  const average = (value: (group: Moments) => number): number =>
    groups.reduce((sum, group) => sum + (group.count / count) * value(group), 0);
  const first = groups[0].means;
  const means = first.map((_, j) => first[j] + average((group) => group.means[j] - first[j]));
  const { length: width } = means;
  const data = new Float64Array(width * width);
  for (const group of groups) {
    const share = group.count / count;
    const apart = difference(group.means, means);
    const within = group.covariance.data;
    for (let i = 0, at = 0; i < width; i++)
      for (let j = 0; j < width; j++, at++) data[at] += share * (within[at] + apart[i] * apart[j]);
  }
  const covariance = { height: width, width, data };
  return { count, means, covariance };
}

function meansOf(x: Matrix, y: Float64Array, rows: Int32Array, importance: Float64Array): Float64Array {
  const { width, data } = x;
  const sums = new Float64Array(width + 1);
  addRows(x, { order: rows, from: 0, to: rows.length }, importance, sums);
  for (let k = 0; k < rows.length; k++) sums[width] += importance[k] * y[rows[k]];
  return sums.map((sum, j) => {
    // A constant column must centre to exactly zero, which its rounded mean might not do.
    const at = (row: number): number => (j < width ? data[row * width + j] : y[row]);
    const first = at(rows[0]);
    return rows.every((row) => at(row) === first) ? first : sum / rows.length;
  });
}

/** Writes the rows less their means, each times the root of its importance. */
function centreInto(
  block: Float64Array,
  { width, data }: Matrix,
  y: Float64Array,
  rows: Int32Array,
  means: Float64Array,
  importance?: Float64Array,
): void {
  for (let k = 0; k < rows.length; k++) {
    const from = rows[k] * width;
    const to = k * (width + 1);
    const root = importance ? Math.sqrt(importance[k]) : 1;
    for (let j = 0; j < width; j++) block[(to + j) | 0] = (data[(from + j) | 0] - means[j]) * root;
    block[to + width] = (y[rows[k]] - means[width]) * root;
  }
}
