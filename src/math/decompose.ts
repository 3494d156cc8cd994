import { CholeskyDecomposition, EigenvalueDecomposition, Matrix as LibraryMatrix } from "ml-matrix";
import { inHeap, type Matrix, multiply, multiplyTransposed, rowOf, squareOf } from "./matrix";
import { uniform } from "./random";
import { rootMeanSquare } from "./vector";

export interface Spectrum {
  /** In rising order. */
  values: number[];
  /** Row k is the unit eigenvector of `values[k]`. */
  vectors: Matrix;
  vector(k: number): Float64Array;
}

const toLibrary = ({ height, width, data }: Matrix): LibraryMatrix =>
  LibraryMatrix.from1DArray(height, width, data);

export function spectrumOf(symmetric: Matrix): Spectrum {
  if (symmetric.width === 0) return { values: [], vectors: symmetric, vector: () => symmetric.data };
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toLibrary(symmetric), {
    assumeSymmetric: true,
  });
  const vectors = inHeap(squareOf(symmetric.width, (k, j) => eigenvectorMatrix.get(j, k)));
  return { values: realEigenvalues, vectors, vector: (k) => rowOf(vectors, k).slice() };
}

export type Solver = (rightSide: number[]) => number[];

/** Solves matrix · x = rightSide by Cholesky's factors; null unless the matrix is positive definite. */
export function definiteSolver(symmetric: Matrix): Solver | null {
  if (symmetric.width === 0) return () => [];
  const factors = new CholeskyDecomposition(toLibrary(symmetric));
  if (!factors.isPositiveDefinite()) return null;
  const { width } = symmetric;
  const lower = factors.lowerTriangularMatrix;
  const columns = squareOf(width, (j, i) => lower.get(i, j));
  return (rightSide) => substitute(columns, Float64Array.from(rightSide));
}

/** Solves L · Lᵀ · x = b, given Lᵀ. It has the library's bits, and by reading along rows is several times faster. */
function substitute({ data, width }: Matrix, b: Float64Array): number[] {
  for (let j = 0, start = 0; j < width; j++, start += width) {
    const solved = b[j] / data[start + j];
    b[j] = solved;
    for (let i = j + 1; i < width; i++) b[i] -= solved * data[start + i];
  }
  for (let j = width - 1, start = j * width; j >= 0; j--, start -= width) {
    let rest = b[j];
    for (let i = j + 1; i < width; i++) rest -= b[i] * data[start + i];
    b[j] = rest / data[start + j];
  }
  return Array.from(b);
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
