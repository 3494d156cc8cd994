import { type Matrix, rowOf, zeros } from "./matrix";
import { power } from "./portable";
import { uniform } from "./random";
import { decompose, type Spectrum } from "./spectrum";
import { dot, rootMeanSquare } from "./vector";
import { asPart, finish, type Work } from "./work";

/** For a matrix so small that it need not be interrupted. */
export const spectrumOf = (symmetric: Matrix): Spectrum => finish(decompose(symmetric));

export type Solver = (rightSide: number[]) => number[];

/** Solves matrix · x = rightSide by Cholesky's factors, L · Lᵀ; null unless the matrix is positive definite. */
export function* definiteSolver(symmetric: Matrix): Work<Solver | null> {
  const size = symmetric.width;
  const lower = zeros(size, size);
  const roots = new Float64Array(size);
  // The rows of L, up to its diagonal.
  const rows = Array.from(roots, (_, i) => rowOf(lower, i).subarray(0, i));
  for (const [i, row] of rows.entries()) {
    const wanted = rowOf(symmetric, i);
    for (let j = 0; j < i; j++) row[j] = (wanted[j] - dot(rows[j], row)) / roots[j];
    roots[i] = Math.sqrt(wanted[i] - dot(row, row));
    if (!(roots[i] > 0)) return null;
    yield power(i / size, 3);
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
