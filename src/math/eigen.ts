import { allocate } from "./heap";
import { inHeap, type Matrix, rotateRows, rowOf, zeros } from "./matrix";
import { addProduct, transposed, viewOf } from "./product";
import { addScaled, dot } from "./vector";
import { asPart, finish, type Work } from "./work";

// The eigenvalues of a symmetric matrix, as in Wilkinson and Reinsch's Handbook (1971): reflections make it
// tridiagonal, and then rotations make it diagonal.

export interface Spectrum {
  /** In rising order. */
  values: number[];
  /** Row k is the unit eigenvector of `values[k]`. */
  vectors: Matrix;
}

export function* diagonalise(symmetric: Matrix): Work<Spectrum> {
  const reduced = yield* asPart(tridiagonal(symmetric), 0, 0.3);
  const vectors = yield* asPart(axesOf(reduced), 0.3, 0.6);
  const values = yield* asPart(rotateToDiagonal(reduced, vectors), 0.6, 1);
  for (let i = 0; i < values.length; i++) {
    let least = i;
    for (let k = i + 1; k < values.length; k++) if (values[k] < values[least]) least = k;
    [values[i], values[least]] = [values[least], values[i]];
    const held = rowOf(vectors, i).slice();
    rowOf(vectors, i).set(rowOf(vectors, least));
    rowOf(vectors, least).set(held);
  }
  return { values, vectors };
}

export const spectrumOf = (symmetric: Matrix): Spectrum => finish(diagonalise(symmetric));

/** In rising order, in a third of the time that their vectors would take. */
export function* eigenvaluesOf(symmetric: Matrix): Work<number[]> {
  const reduced = yield* asPart(tridiagonal(symmetric), 0, 0.9);
  return (yield* asPart(rotateToDiagonal(reduced), 0.9, 1)).sort((a, b) => a - b);
}

interface Tridiagonal {
  diagonal: number[];
  /** `beside[i]` joins i to i + 1. The last is 0. */
  beside: Float64Array;
  /** Reflection i is I − u · uᵀ / halves[i], where u is the first i entries of row i. There is none if that is 0. */
  normals: Matrix;
  halves: Float64Array;
}

function* tridiagonal(symmetric: Matrix): Work<Tridiagonal> {
  const normals = inHeap(symmetric);
  const { data, width: size } = normals;
  const [beside, halves] = [new Float64Array(size), new Float64Array(size)];
  const pairs = allocate(4 * size);
  for (let i = size - 1; i > 0; i--) {
    const u = rowOf(normals, i).subarray(0, i);
    // Scaled, so that no square overflows.
    const scale = u.reduce((sum, value) => sum + Math.abs(value), 0);
    if (scale === 0) continue;
    for (let k = 0; k < i; k++) u[k] /= scale;
    const squared = dot(u, u);
    const length = u[i - 1] > 0 ? -Math.sqrt(squared) : Math.sqrt(squared);
    const half = squared - u[i - 1] * length;
    u[i - 1] -= length;
    [beside[i - 1], halves[i]] = [scale * length, half];

    // Reflected on both sides, the rest becomes rest − u · qᵀ − q · uᵀ.
    const rest = viewOf(data, i, i, 0, size);
    const q = pairs.subarray(0, i).fill(0);
    addProduct(rest, viewOf(u, i, 1), viewOf(q, i, 1));
    for (let k = 0; k < i; k++) q[k] /= half;
    addScaled(q, -dot(q, u) / (2 * half), u);
    for (let k = 0; k < i; k++) [pairs[i + k], pairs[2 * i + k], pairs[3 * i + k]] = [u[k], -u[k], -q[k]];
    addProduct(transposed(viewOf(pairs, 2, i, 2 * i)), viewOf(pairs, 2, i), rest);
    yield 1 - i / size;
  }
  return { diagonal: Array.from(halves, (_, i) => data[i * size + i]), beside, normals, halves };
}

/** The axes, as rows, along which the matrix is tridiagonal: the product of the reflections. */
function* axesOf({ normals, halves }: Tridiagonal): Work<Matrix> {
  const size = halves.length;
  const axes = zeros(size, size);
  for (let i = 0; i < size; i++) {
    axes.data[i * size + i] = 1;
    if (halves[i] === 0) continue;
    const u = rowOf(normals, i).subarray(0, i);
    const corner = viewOf(axes.data, i, i, 0, size);
    const along = viewOf(new Float64Array(i), i, 1);
    const back = u.map((value) => -value / halves[i]);
    addProduct(corner, viewOf(u, i, 1), along);
    addProduct(along, viewOf(back, 1, i), corner);
    yield i / size;
  }
  return axes;
}

/** √(a² + b²), without overflow. */
function hypotenuse(a: number, b: number): number {
  const larger = Math.max(Math.abs(a), Math.abs(b));
  const ratio = Math.min(Math.abs(a), Math.abs(b)) / larger;
  return larger && larger * Math.sqrt(1 + ratio * ratio);
}

/** The QL method: each sweep of rotations, shifted by a guess at one eigenvalue, shrinks the entry beside it. */
function* rotateToDiagonal({ diagonal, beside }: Tridiagonal, axes?: Matrix): Work<number[]> {
  const size = diagonal.length;
  let shifted = 0;
  let noise = 0;
  for (let top = 0; top < size; top++) {
    noise = Math.max(noise, Number.EPSILON * (Math.abs(diagonal[top]) + Math.abs(beside[top])));
    let bottom = top;
    while (Math.abs(beside[bottom]) > noise) bottom++;
    while (Math.abs(beside[top]) > noise) {
      shifted += shift(diagonal, beside[top], top);
      sweep(diagonal, beside, top, bottom, axes);
    }
    diagonal[top] += shifted;
    yield top / size;
  }
  return diagonal;
}

/** Takes from the diagonal the nearer eigenvalue of the 2 × 2 block at `top`, and returns it. */
function shift(diagonal: number[], joint: number, top: number): number {
  const first = diagonal[top];
  const gap = (diagonal[top + 1] - first) / (2 * joint);
  const root = gap + (gap < 0 ? -1 : 1) * hypotenuse(gap, 1);
  [diagonal[top], diagonal[top + 1]] = [joint / root, joint * root];
  const guess = first - diagonal[top];
  for (let i = top + 2; i < diagonal.length; i++) diagonal[i] -= guess;
  return guess;
}

function sweep(diagonal: number[], beside: Float64Array, top: number, bottom: number, axes?: Matrix): void {
  const [second, secondJoint] = [diagonal[top + 1], beside[top + 1]];
  let [cos, lastCos, earlierCos, sin, lastSin] = [1, 1, 1, 0, 0];
  let pivot = diagonal[bottom];
  for (let i = bottom - 1; i >= top; i--) {
    earlierCos = lastCos;
    lastCos = cos;
    lastSin = sin;
    const length = hypotenuse(pivot, beside[i]);
    const [joint, kept] = [cos * beside[i], cos * pivot];
    beside[i + 1] = sin * length;
    sin = beside[i] / length;
    cos = pivot / length;
    pivot = cos * diagonal[i] - sin * joint;
    diagonal[i + 1] = kept + sin * (cos * joint + sin * diagonal[i]);
    if (axes) rotateRows(axes, i, cos, sin);
  }
  // The same as `pivot`, with nothing cancelled.
  const last = (-sin * lastSin * earlierCos * secondJoint * beside[top]) / second;
  [beside[top], diagonal[top]] = [sin * last, cos * last];
}
