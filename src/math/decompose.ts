import { spectrumOf } from "./eigen";
import { inHeap, type Matrix, multiply, multiplyTransposed, rowOf } from "./matrix";
import { addProduct, viewOf } from "./product";
import { uniform } from "./random";
import { rootMeanSquare } from "./vector";

export type Solver = (rightSide: number[]) => number[];

/** Solves matrix · x = rightSide by Cholesky's factors; null unless the matrix is positive definite. */
export function definiteSolver(symmetric: Matrix): Solver | null {
  // The factor L takes the place of the lower triangle, a column at a time, and Lᵀ of the upper.
  const { data, width: size } = inHeap(symmetric);
  const known = new Float64Array(size);
  for (let k = 0; k < size; k++) {
    const below = viewOf(data, size - k, k, k * size, size);
    addProduct(below, viewOf(data, k, 1, k * size), viewOf(known.fill(0), size - k, 1, k));
    const root = Math.sqrt(data[k * size + k] - known[k]);
    if (!(root > 0)) return null;
    data[k * size + k] = root;
    for (let j = k + 1; j < size; j++)
      data[j * size + k] = data[k * size + j] = (data[k * size + j] - known[j]) / root;
  }
  return (rightSide) => {
    const x = Float64Array.from(rightSide);
    const substitute = (k: number, from: number, to: number): void => {
      let rest = x[k];
      for (let j = from; j < to; j++) rest -= x[j] * data[k * size + j];
      x[k] = rest / data[k * size + k];
    };
    for (let k = 0; k < size; k++) substitute(k, 0, k);
    for (let k = size - 1; k >= 0; k--) substitute(k, k + 1, size);
    return Array.from(x);
  };
}

/** Inverse iteration: solving stretches a vector most along the eigenvector with the smallest eigenvalue. */
function smallestEigenvalue(solve: Solver, size: number): number {
  const once = solve(Array.from(uniform(size, 1)));
  return rootMeanSquare(Float64Array.from(once)) / rootMeanSquare(Float64Array.from(solve(once)));
}

/** Eigenvalues below this share of the largest are rounding noise. */
const NOISE = 1e-13;
/** A smallest eigenvalue above this is far from the noise, even as an estimate. */
const SOUND = 1e-8;

/** Solves with a matrix that has ones on its diagonal, leaving out the `flat` directions, which it cancels. */
export function pseudoinverse(symmetric: Matrix): { solve: Solver; flat: Float64Array[] } {
  // Several times quicker, and enough for most data.
  const solve = definiteSolver(symmetric);
  if (solve && smallestEigenvalue(solve, symmetric.width) > SOUND) return { solve, flat: [] };
  const { values, vectors } = spectrumOf(symmetric);
  const flat = values.filter((value) => value < NOISE * values[values.length - 1]).length;
  return {
    solve(rightSide) {
      const parts = multiply(vectors, Float64Array.from(rightSide));
      const solved = parts.map((part, k) => (k < flat ? 0 : part / values[k]));
      return Array.from(multiplyTransposed(vectors, solved));
    },
    flat: Array.from({ length: flat }, (_, k) => rowOf(vectors, k)),
  };
}
