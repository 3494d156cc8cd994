import { allocate, BYTES, type Heap, heapOf, WORTH_A_CALL } from "./heap";
import { indices } from "./vector";

// Each product here is a kernel for a matrix from `zeros` or `inHeap`, and otherwise a plain loop with the same bits.
// The order of the additions is part of the definition: a bouncing run magnifies a last digit, and stored work would move.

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
  data: allocate(height * width),
});

/** A copy for the kernels to work on. */
export function inHeap({ height, width, data }: Matrix): Matrix {
  const matrix = zeros(height, width);
  matrix.data.set(data);
  return matrix;
}

export const allRows = (height: number): Rows => ({ order: indices(height), from: 0, to: height });

export const rowOf = ({ width, data }: Matrix, row: number): Float64Array =>
  data.subarray(row * width, (row + 1) * width);

/** A view of a matrix's rows from `from` up to `to`, or to its end. */
export function rowsBetween({ height, width, data }: Matrix, from: number, to: number): Matrix {
  const end = Math.min(height, to);
  return { height: end - from, width, data: data.subarray(from * width, end * width) };
}

export function squareOf(size: number, entry: (i: number, j: number) => number): Matrix {
  const matrix = { height: size, width: size, data: new Float64Array(size * size) };
  for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) matrix.data[i * size + j] = entry(i, j);
  return matrix;
}

/** The most rows in one call of a kernel: a multiple of four, whose addresses and numbers fit in scratch space. */
const AT_ONCE = 4096;

/** The heap that holds a matrix, ready for a call on so many rows, if that is worth making. */
const heapFor = ({ width, data }: Matrix, count: number): Heap | undefined =>
  count * width < WORTH_A_CALL || width > AT_ONCE ? undefined : heapOf(data)?.begin();

/** Lists the addresses of some rows at `list`. */
function listRows(
  { addresses }: Heap,
  list: number,
  matrix: Matrix,
  order: Int32Array,
  from: number,
  count: number,
): void {
  const first = matrix.data.byteOffset;
  const size = BYTES * matrix.width;
  for (let k = 0, at = list >> 2; k < count; k++) addresses[at + k] = first + order[from + k] * size;
}

/** out[k] = the k-th chosen row · vector */
export function multiplyRows(matrix: Matrix, rows: Rows, vector: Float64Array, out: Float64Array): void {
  const { width } = matrix;
  const { order, from, to } = rows;
  const heap = heapFor(matrix, to - from);
  if (heap) {
    const copy = heap.copyIn(vector, 0, width);
    const list = heap.borrow(Math.min(AT_ONCE, to - from));
    const sums = heap.borrow(AT_ONCE);
    for (let k = from; k < to; k += AT_ONCE) {
      const count = Math.min(AT_ONCE, to - k);
      listRows(heap, list, matrix, order, k, count);
      heap.kernels.multiplyRows(list, count, BYTES * width, copy, sums);
      heap.copyOut(sums, out, k - from, count);
    }
    return;
  }
  const grouped = to - ((to - from) % 4);
  for (let k = from; k < grouped; k++) out[k - from] = multiplyRow(matrix, order[k], vector);
  for (let k = grouped; k < to; k++) out[k - from] = multiplyLoneRow(matrix, order[k], vector);
}

function multiplyRow({ width, data }: Matrix, row: number, vector: Float64Array): number {
  let sum = 0;
  for (let j = 0, start = row * width; j < width; j++) sum += data[start + j] * vector[j];
  return sum;
}

/** A row that is not one of a group of four is summed in four parts. */
function multiplyLoneRow({ width, data }: Matrix, row: number, vector: Float64Array): number {
  const start = row * width;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let j = 0;
  for (; j + 4 <= width; j += 4) {
    a += data[start + j] * vector[j];
    b += data[start + j + 1] * vector[j + 1];
    c += data[start + j + 2] * vector[j + 2];
    d += data[start + j + 3] * vector[j + 3];
  }
  for (; j < width; j++) a += data[start + j] * vector[j];
  return a + b + (c + d);
}

/** into += Σ factors[k] · the k-th chosen row, four rows at a time. */
export function addRows(matrix: Matrix, rows: Rows, factors: Float64Array, into: Float64Array): void {
  const { width, data } = matrix;
  const { order, from, to } = rows;
  const heap = heapFor(matrix, to - from);
  if (heap) {
    const sums = heap.copyIn(into, 0, width);
    for (let k = from; k < to; k += AT_ONCE) {
      const count = Math.min(AT_ONCE, to - k);
      heap.begin().borrow(width);
      const list = heap.borrow(count);
      listRows(heap, list, matrix, order, k, count);
      heap.kernels.addRows(list, count, BYTES * width, heap.copyIn(factors, k - from, count), sums);
    }
    heap.copyOut(sums, into, 0, width);
    return;
  }
  let k = from;
  for (; k + 4 <= to; k += 4) {
    const a = order[k] * width;
    const b = order[k + 1] * width;
    const c = order[k + 2] * width;
    const d = order[k + 3] * width;
    for (let j = 0, f = k - from; j < width; j++)
      into[j] +=
        data[a + j] * factors[f] +
        data[b + j] * factors[f + 1] +
        (data[c + j] * factors[f + 2] + data[d + j] * factors[f + 3]);
  }
  for (; k < to; k++) addRow(matrix, order[k], factors[k - from], into);
}

function addRow({ width, data }: Matrix, row: number, factor: number, into: Float64Array): void {
  for (let j = 0, start = row * width; j < width; j++) into[j] += data[start + j] * factor;
}

/** For each row in turn: vector += factor · row. `factorFor` is given row · vector, and the vector, which it may change. */
export function addRowsInTurn(
  matrix: Matrix,
  { order, from, to }: Rows,
  vector: Float64Array,
  factorFor: (row: number, product: number, vector: Float64Array) => number,
): void {
  const { width, data } = matrix;
  const heap = heapFor(matrix, to - from);
  if (!heap) {
    for (let k = from; k < to; k++)
      addRow(matrix, order[k], factorFor(order[k], multiplyRow(matrix, order[k], vector), vector), vector);
    return;
  }
  const { kernels, numbers } = heap;
  const [address, first, size] = [heap.copyIn(vector, 0, width), data.byteOffset, BYTES * width];
  const copy = numbers.subarray(address / BYTES, address / BYTES + width);
  let product = multiplyRow(matrix, order[from], vector);
  for (let k = from; k < to; k++) {
    const factor = factorFor(order[k], product, copy);
    const next = order[Math.min(k + 1, to - 1)];
    product = kernels.addRowThenMultiply(first + order[k] * size, factor, first + next * size, size, address);
  }
  vector.set(copy);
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

/** out = matrix · vector for a symmetric matrix. Past the diagonal, a row's terms are added four at a time. */
export function multiplySymmetric(matrix: Matrix, vector: Float64Array, out: Float64Array): void {
  const { width, data } = matrix;
  const heap = heapFor(matrix, width);
  if (heap) {
    const sums = heap.borrow(width);
    heap.kernels.multiplySymmetric(data.byteOffset, BYTES * width, heap.copyIn(vector, 0, width), sums);
    heap.copyOut(sums, out, 0, width);
    return;
  }
  for (let i = 0; i < width; i++) {
    const term = (j: number): number => data[i * width + j] * vector[j];
    let sum = 0;
    let j = 0;
    for (; j <= i || (width - j) % 4 > 0; j++) sum += term(j);
    for (; j < width; j += 4) sum += term(j) + term(j + 1) + (term(j + 2) + term(j + 3));
    out[i] = sum;
  }
}
