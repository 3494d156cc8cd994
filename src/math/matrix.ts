import { indices } from "./vector";

// The loops here take four rows at a time: each element of the vector is then loaded once for four products.

/** Row-major. */
export interface Matrix {
  height: number;
  width: number;
  data: Float64Array;
}

/** Rows `order[from]` … `order[to − 1]` of a matrix. */
export interface Rows {
  order: Int32Array;
  from: number;
  to: number;
}

export const zeros = (height: number, width: number): Matrix => ({
  height,
  width,
  data: new Float64Array(height * width),
});

export const allRows = (height: number): Rows => ({ order: indices(height), from: 0, to: height });

export const rowOf = ({ width, data }: Matrix, row: number): Float64Array =>
  data.subarray(row * width, (row + 1) * width);

/** A view of a matrix's rows from `from` up to `to`, or to its end. */
export function rowsBetween({ height, width, data }: Matrix, from: number, to: number): Matrix {
  const end = Math.min(height, to);
  return { height: end - from, width, data: data.subarray(from * width, end * width) };
}

export function squareOf(size: number, entry: (i: number, j: number) => number): Matrix {
  const matrix = zeros(size, size);
  for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) matrix.data[i * size + j] = entry(i, j);
  return matrix;
}

/** out[k] = the k-th chosen row · vector */
export function multiplyRows(matrix: Matrix, rows: Rows, vector: Float64Array, out: Float64Array): void {
  const { width, data } = matrix;
  const { order, from, to } = rows;
  // One row from each quarter: four steady streams, which the processor can fetch from memory ahead of need.
  const quarter = (to - from) >> 2;
  for (let k = 0; k < quarter; k++) {
    const a = order[from + k] * width;
    const b = order[from + k + quarter] * width;
    const c = order[from + k + 2 * quarter] * width;
    const d = order[from + k + 3 * quarter] * width;
    let sumA = 0;
    let sumB = 0;
    let sumC = 0;
    let sumD = 0;
    for (let j = 0; j < width; j++) {
      const value = vector[j];
      sumA += data[(a + j) | 0] * value;
      sumB += data[(b + j) | 0] * value;
      sumC += data[(c + j) | 0] * value;
      sumD += data[(d + j) | 0] * value;
    }
    out[k] = sumA;
    out[k + quarter] = sumB;
    out[k + 2 * quarter] = sumC;
    out[k + 3 * quarter] = sumD;
  }
  for (let k = from + 4 * quarter; k < to; k++) out[k - from] = rowDot(data, order[k] * width, vector);
}

/** A lone row has no neighbours to overlap with, so it keeps four partial sums instead. */
function rowDot(data: Float64Array, start: number, vector: Float64Array): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let j = 0;
  for (let at = start; j + 4 <= vector.length; j += 4, at = (at + 4) | 0) {
    a += data[at] * vector[j];
    b += data[(at + 1) | 0] * vector[j + 1];
    c += data[(at + 2) | 0] * vector[j + 2];
    d += data[(at + 3) | 0] * vector[j + 3];
  }
  for (; j < vector.length; j++) a += data[start + j] * vector[j];
  return a + b + (c + d);
}

/** into += Σ factors[k] · the k-th chosen row */
export function addRows(matrix: Matrix, rows: Rows, factors: Float64Array, into: Float64Array): void {
  const { width, data } = matrix;
  const { order, from, to } = rows;
  let k = from;
  for (; k + 4 <= to; k += 4) {
    const a = order[k] * width;
    const b = order[k + 1] * width;
    const c = order[k + 2] * width;
    const d = order[k + 3] * width;
    const timesA = factors[k - from];
    const timesB = factors[k - from + 1];
    const timesC = factors[k - from + 2];
    const timesD = factors[k - from + 3];
    for (let j = 0; j < width; j++) {
      into[j] +=
        data[(a + j) | 0] * timesA +
        data[(b + j) | 0] * timesB +
        (data[(c + j) | 0] * timesC + data[(d + j) | 0] * timesD);
    }
  }
  for (; k < to; k++) {
    const start = order[k] * width;
    const times = factors[k - from];
    for (let j = 0; j < width; j++) into[j] += data[(start + j) | 0] * times;
  }
}

/** vector += times · one row, and then the next row · vector, in one pass: about twice as fast as in two. */
export function addRowThenMultiply(
  matrix: Matrix,
  row: number,
  times: number,
  next: number,
  vector: Float64Array,
): number {
  const { width, data } = matrix;
  const a = row * width;
  const b = next * width;
  let sum = 0;
  for (let j = 0; j < width; j++) {
    const value = vector[j] + data[(a + j) | 0] * times;
    vector[j] = value;
    sum += data[(b + j) | 0] * value;
  }
  return sum;
}

/** matrix · vector */
export function multiply(matrix: Matrix, vector: Float64Array): Float64Array {
  const out = new Float64Array(matrix.height);
  multiplyRows(matrix, allRows(matrix.height), vector, out);
  return out;
}

/** matrixᵀ · vector */
export function multiplyTransposed(matrix: Matrix, vector: Float64Array): Float64Array {
  const out = new Float64Array(matrix.width);
  addRows(matrix, allRows(matrix.height), vector, out);
  return out;
}

/** axes · symmetric · axesᵀ: a symmetric matrix as seen along the rows of `axes`. */
export function seenAlong(symmetric: Matrix, axes: Matrix): Matrix {
  const seen = zeros(axes.height, axes.height);
  const product = new Float64Array(axes.width);
  const order = indices(axes.height);
  for (let i = 0; i < axes.height; i++) {
    multiplySymmetric(symmetric, rowOf(axes, i), product);
    multiplyRows(axes, { order, from: 0, to: i + 1 }, product, rowOf(seen, i));
  }
  return squareOf(axes.height, (i, j) => seen.data[Math.max(i, j) * axes.height + Math.min(i, j)]);
}

/** out = matrix · vector for a symmetric matrix. It reads the lower triangle only, using each entry twice. */
export function multiplySymmetric(matrix: Matrix, vector: Float64Array, out: Float64Array): void {
  const { width, data } = matrix;
  const leading = width % 4;
  for (let i = 0; i < leading; i++) {
    let sum = 0;
    for (let j = 0; j < leading; j++) sum += data[i * width + j] * vector[j];
    out[i] = sum;
  }
  for (let i = leading; i < width; i += 4) {
    const a = i * width;
    const b = a + width;
    const c = b + width;
    const d = c + width;
    const atA = vector[i];
    const atB = vector[i + 1];
    const atC = vector[i + 2];
    const atD = vector[i + 3];
    let sumA = 0;
    let sumB = 0;
    let sumC = 0;
    let sumD = 0;
    for (let j = 0; j < i + 4; j++) {
      const value = vector[j];
      const inA = data[(a + j) | 0];
      const inB = data[(b + j) | 0];
      const inC = data[(c + j) | 0];
      const inD = data[(d + j) | 0];
      sumA += inA * value;
      sumB += inB * value;
      sumC += inC * value;
      sumD += inD * value;
      out[j] += inA * atA + inB * atB + (inC * atC + inD * atD);
    }
    out[i] = sumA;
    out[i + 1] = sumB;
    out[i + 2] = sumC;
    out[i + 3] = sumD;
  }
}
