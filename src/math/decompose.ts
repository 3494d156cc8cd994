import { CholeskyDecomposition, EigenvalueDecomposition, Matrix as LibraryMatrix } from "ml-matrix";
import type { Matrix } from "./matrix";

/** Eigenvalues in rising order, each with its unit eigenvector. */
export interface Spectrum {
  values: number[];
  vectors: Float64Array[];
}

const toLibrary = ({ height, width, data }: Matrix): LibraryMatrix =>
  LibraryMatrix.from1DArray(height, width, data);

export function spectrumOf(symmetric: Matrix): Spectrum {
  if (symmetric.width === 0) return { values: [], vectors: [] };
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toLibrary(symmetric), {
    assumeSymmetric: true,
  });
  const vectors = realEigenvalues.map((_, k) => Float64Array.from(eigenvectorMatrix.getColumn(k)));
  return { values: realEigenvalues, vectors };
}

/** Solves matrix · x = rightSide; null unless the matrix is positive definite. */
export function solveDefinite(symmetric: Matrix, rightSide: number[]): number[] | null {
  const factors = new CholeskyDecomposition(toLibrary(symmetric));
  return factors.isPositiveDefinite()
    ? factors.solve(LibraryMatrix.columnVector(rightSide)).getColumn(0)
    : null;
}
