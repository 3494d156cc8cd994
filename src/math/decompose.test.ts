import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { definiteSolver } from "./decompose";
import { squareOf } from "./matrix";
import { uniform } from "./random";

test.each([1, 2, 37])(
  "a solution in %i unknowns has the library's bits, on which stored work rests",
  (size) => {
    const [noise, rightSide] = [uniform(size, 1), [...uniform(size, 2)]];
    const matrix = squareOf(size, (i, j) => noise[i] * noise[j] + 1 / (1 + Math.abs(i - j)));
    const factors = new CholeskyDecomposition(Matrix.from1DArray(size, size, matrix.data));
    expect(definiteSolver(matrix)(rightSide)).toEqual(
      factors.solve(Matrix.columnVector(rightSide)).getColumn(0),
    );
  },
);
