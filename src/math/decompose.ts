import { CholeskyDecomposition, EigenvalueDecomposition, Matrix as LibraryMatrix } from "ml-matrix";
import { type Matrix, squareOf } from "./matrix";

export interface Spectrum {
  /** In rising order. */
  values: number[];
  /** Row k is the unit eigenvector of `values[k]`. */
  vectors: Matrix;
}

const toLibrary = ({ height, width, data }: Matrix): LibraryMatrix =>
  LibraryMatrix.from1DArray(height, width, data);

export function spectrumOf(symmetric: Matrix): Spectrum {
  if (symmetric.width === 0) return { values: [], vectors: symmetric };
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toLibrary(symmetric), {
    assumeSymmetric: true,
  });
  const vectors = squareOf(symmetric.width, (k, j) => eigenvectorMatrix.get(j, k));
  return { values: realEigenvalues, vectors };
}

/** Solves matrix · x = rightSide; null unless the matrix is positive definite. */
export function solveDefinite(symmetric: Matrix, rightSide: number[]): number[] | null {
  const factors = new CholeskyDecomposition(toLibrary(symmetric));
  return factors.isPositiveDefinite()
    ? factors.solve(LibraryMatrix.columnVector(rightSide)).getColumn(0)
    : null;
}
