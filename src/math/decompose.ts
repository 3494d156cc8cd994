import { type Matrix, multiplyRows, rowOf, zeros } from "./matrix";
import { uniform } from "./random";
import { decompose, type Spectrum } from "./spectrum";
import { indices, rootMeanSquare } from "./vector";
import { asPart, finish, type Work } from "./work";

/** For a matrix so small that it need not be interrupted. */
export const spectrumOf = (symmetric: Matrix): Spectrum => finish(decompose(symmetric));

export type Solver = (rightSide: number[]) => number[];

/** Solves matrix · x = rightSide by Cholesky's factors, L · Lᵀ; null unless the matrix is positive definite. */
export function* definiteSolver(symmetric: Matrix): Work<Solver | null> {
  const size = symmetric.width;
  const lower = zeros(size, size);
  const roots = new Float64Array(size);
  const sums = new Float64Array(size + 3);
  // Repeating the last row makes whole fours, which are the quickest to multiply.
  const order = indices(size + 3).fill(size - 1, size);
  for (let j = 0; j < size; j++) {
    const below = { order, from: j, to: j + 4 * Math.ceil((size - j) / 4) };
    multiplyRows(lower, below, rowOf(lower, j).subarray(0, j), sums);
    const wanted = rowOf(symmetric, j);
    roots[j] = Math.sqrt(wanted[j] - sums[0]);
    if (!(roots[j] > 0)) return null;
    for (let i = j + 1; i < size; i++) lower.data[i * size + j] = (wanted[i] - sums[i - j]) / roots[j];
    yield j / size;
  }
  return (rightSide) => {
    const x = Float64Array.from(rightSide);
    for (let i = 0; i < size; i++) {
      let rest = x[i];
      for (let j = 0; j < i; j++) rest -= x[j] * lower.data[i * size + j];
      x[i] = rest / roots[i];
    }
    for (let i = size - 1; i >= 0; i--) {
      let rest = x[i];
      for (let j = i + 1; j < size; j++) rest -= x[j] * lower.data[j * size + i];
      x[i] = rest / roots[i];
    }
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

export interface Pseudoinverse {
  solve: Solver;
  /** The directions that the matrix cancels, each worked out when it is wanted. */
  flat: (() => Float64Array)[];
}

/** Solves with a matrix that has ones on its diagonal, leaving out the flat directions. */
export function* pseudoinverse(symmetric: Matrix): Work<Pseudoinverse> {
  // Quicker, and enough for most data.
  const solve = yield* asPart(definiteSolver(symmetric), 0, 0.5);
  if (solve && smallestEigenvalue(solve, symmetric.width) > SOUND) return { solve, flat: [] };
  const spectrum = yield* asPart(decompose(symmetric), 0.5, 1);
  const { values } = spectrum;
  const flat = values.filter((value) => value < NOISE * values[values.length - 1]).length;
  return {
    solve(rightSide) {
      const parts = spectrum.enter(Float64Array.from(rightSide));
      return Array.from(spectrum.leave(parts.map((part, k) => (k < flat ? 0 : part / values[k]))));
    },
    flat: Array.from({ length: flat }, (_, k) => () => spectrum.vector(k)),
  };
}
