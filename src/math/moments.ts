import { addRows, type Matrix, squareOf, zeros } from "./matrix";
import { indices } from "./vector";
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
  const padded = Math.ceil(means.length / 4) * 4;
  const block = zeros(BLOCK, padded);
  const sums = zeros(padded, padded);
  const top = from - (from % 4);
  const blocksPerSlice = Math.ceil(SLICE / (BLOCK * padded * (padded - top)));
  for (let start = 0; start < count; start += BLOCK) {
    centreInto(block, x, y, rows.subarray(start, start + BLOCK), means);
    if (importance) weighRows(block, importance.subarray(start, start + BLOCK));
    for (let i = top; i < padded; i += 4) for (let j = 0; j <= i; j += 4) addTile(block, i, j, sums);
    if ((start / BLOCK) % blocksPerSlice === 0) yield start / count;
  }
  const entry = (i: number, j: number): number => sums.data[Math.max(i, j) * padded + Math.min(i, j)] / count;
  return { count, means, covariance: squareOf(means.length, entry) };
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
  const between = (group: Moments, i: number, j: number): number =>
    (group.means[i] - means[i]) * (group.means[j] - means[j]);
  const covariance = squareOf(means.length, (i, j) =>
    average((group) => meanProduct(group, i, j, true) + between(group, i, j)),
  );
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

function centreInto(block: Matrix, x: Matrix, y: Float64Array, rows: Int32Array, means: Float64Array): void {
  const { width, data } = x;
  const centred = block.data;
  for (let k = 0; k < rows.length; k++) {
    const from = rows[k] * width;
    const to = k * block.width;
    for (let j = 0; j < width; j++) centred[to + j] = data[from + j] - means[j];
    centred[to + width] = y[rows[k]] - means[width];
  }
  centred.fill(0, rows.length * block.width);
}

function weighRows({ data, width }: Matrix, importance: Float64Array): void {
  for (let k = 0; k < importance.length; k++) {
    const root = Math.sqrt(importance[k]);
    for (let at = k * width; at < (k + 1) * width; at++) data[at] *= root;
  }
}

/** Adds the products of columns i…i+3 with columns j…j+3: sixteen products for every eight loads. */
// biome-ignore format: laid out as the 4 × 4 tile that it is
function addTile({ data, width }: Matrix, i: number, j: number, sums: Matrix): void {
  let s00 = 0, s01 = 0, s02 = 0, s03 = 0;
  let s10 = 0, s11 = 0, s12 = 0, s13 = 0;
  let s20 = 0, s21 = 0, s22 = 0, s23 = 0;
  let s30 = 0, s31 = 0, s32 = 0, s33 = 0;
  for (let p = i, q = j; p < data.length; p = (p + width) | 0, q = (q + width) | 0) {
    const b0 = data[q], b1 = data[(q + 1) | 0], b2 = data[(q + 2) | 0], b3 = data[(q + 3) | 0];
    const a0 = data[p], a1 = data[(p + 1) | 0], a2 = data[(p + 2) | 0], a3 = data[(p + 3) | 0];
    s00 += a0 * b0; s01 += a0 * b1; s02 += a0 * b2; s03 += a0 * b3;
    s10 += a1 * b0; s11 += a1 * b1; s12 += a1 * b2; s13 += a1 * b3;
    s20 += a2 * b0; s21 += a2 * b1; s22 += a2 * b2; s23 += a2 * b3;
    s30 += a3 * b0; s31 += a3 * b1; s32 += a3 * b2; s33 += a3 * b3;
  }
  const out = sums.data;
  const r0 = i * width + j, r1 = r0 + width, r2 = r1 + width, r3 = r2 + width;
  out[r0] += s00; out[r0 + 1] += s01; out[r0 + 2] += s02; out[r0 + 3] += s03;
  out[r1] += s10; out[r1 + 1] += s11; out[r1 + 2] += s12; out[r1 + 3] += s13;
  out[r2] += s20; out[r2 + 1] += s21; out[r2 + 2] += s22; out[r2 + 3] += s23;
  out[r3] += s30; out[r3 + 1] += s31; out[r3 + 2] += s32; out[r3 + 3] += s33;
}
