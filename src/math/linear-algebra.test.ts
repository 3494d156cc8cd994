import { sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { definiteSolver, pseudoinverse, spectrumOf } from "./decompose";
import { largestEigenpair, smallestEigenvalue } from "./lanczos";
import { LeastSquares } from "./least-squares";
import {
  type Matrix,
  multiply,
  multiplySymmetric,
  multiplyTransposed,
  rowOf,
  seenAlong,
  squareOf,
} from "./matrix";
import { momentsOf, pool } from "./moments";
import { uniform } from "./random";
import { expectClose, QUICK } from "./testing/close";
import { difference, indices, mean } from "./vector";
import { finish } from "./work";

const matrices = fc
  .tuple(fc.integer({ min: 12, max: 150 }), fc.integer({ min: 1, max: 11 }), fc.nat(1000))
  .map(([height, width, seed]) => ({
    x: { height, width, data: uniform(height * width, seed) },
    w: uniform(width, seed + 1),
    y: uniform(height, seed + 2),
  }));

function forAnyMatrix(check: (drawn: { x: Matrix; w: Float64Array; y: Float64Array }) => void): void {
  fc.assert(fc.property(matrices, check), QUICK);
}

const column = (x: Matrix, j: number): Float64Array => x.data.filter((_, at) => at % x.width === j);
const inner = (a: Float64Array, b: Float64Array): number => sum(a, (value, k) => value * b[k]);

function gram(x: Matrix): Matrix {
  const columns = Array.from({ length: x.width }, (_, j) => column(x, j));
  return squareOf(x.width, (i, j) => inner(columns[i], columns[j]));
}

test("the blocked products equal their definitions at every size", () =>
  forAnyMatrix(({ x, w, y }) => {
    expectClose(
      multiply(x, w),
      y.map((_, k) => inner(w, x.data.subarray(k * x.width))),
      0,
      1e-12,
    );
    expectClose(
      multiplyTransposed(x, y),
      w.map((_, j) => inner(y, column(x, j))),
      0,
      1e-12,
    );
    const out = new Float64Array(x.width).fill(9);
    multiplySymmetric(gram(x), w, out);
    expectClose(out, multiply(gram(x), w), 0, 1e-11);
  }));

test("moments are the means and covariances, the target last", () =>
  forAnyMatrix(({ x, y }) => {
    const columns = [...Array.from(indices(x.width), (j) => column(x, j)), y];
    const centred = columns.map((values) => values.map((value) => value - mean(values)));
    const { means, covariance } = finish(momentsOf(x, y));
    expectClose(means, columns.map(mean), 0, 1e-13);
    const expected = squareOf(columns.length, (i, j) => inner(centred[i], centred[j]) / y.length);
    expectClose(covariance.data, expected.data, 0, 1e-13);
  }));

test("pooling the moments of two parts gives those of the whole", () =>
  forAnyMatrix(({ x, y }) => {
    const rows = indices(x.height);
    const parts = [rows.subarray(0, 5), rows.subarray(5)].map((part) => finish(momentsOf(x, y, part)));
    expectClose(pool(parts).covariance.data, finish(momentsOf(x, y)).covariance.data, 0, 1e-13);
  }));

test("eigenvalues rise, and each belongs to its vector", () =>
  forAnyMatrix(({ x }) => {
    const { values, vectors } = spectrumOf(gram(x));
    expect(values).toEqual(values.toSorted((a, b) => a - b));
    for (const [k, value] of values.entries()) {
      const stretched = rowOf(vectors, k).map((entry) => entry * value);
      expectClose(multiply(gram(x), rowOf(vectors, k)), stretched, 0, 1e-10);
    }
  }));

test("a symmetric matrix is diagonal as seen along its eigenvectors", () =>
  forAnyMatrix(({ x }) => {
    const { values, vectors } = spectrumOf(gram(x));
    const diagonal = squareOf(x.width, (i, j) => (i === j ? values[i] : 0));
    expectClose(seenAlong(gram(x), vectors).data, diagonal.data, 0, 1e-10);
  }));

test("the largest eigenvalue alone is that of the whole spectrum", () =>
  forAnyMatrix(({ x }) => {
    const { value, vector } = finish(largestEigenpair(gram(x)));
    expectClose(value, spectrumOf(gram(x)).values.at(-1) ?? NaN);
    expectClose(
      multiply(gram(x), vector),
      vector.map((entry) => entry * value),
      0,
      1e-9,
    );
  }));

test.each([0, 1e-200, 1, 1e200])("so it is where every eigenvalue is %d", (size) => {
  expectClose(finish(largestEigenpair(squareOf(30, (i, j) => (i === j ? size : 0)))).value, size);
});

const withCorrelation = (value: number) => squareOf(2, (i, j) => (i === j ? 1 : value));

test("definiteSolver refuses a matrix that is not positive definite", () => {
  expectClose(definiteSolver(withCorrelation(0.5))?.([2, 2.5]) ?? [], [1, 2]);
  expect(definiteSolver(withCorrelation(2))).toBeNull();
});

test.each([
  [0.5, 0],
  [1 - 1e-7, 0],
  [1 - 1e-9, 0],
  [1, 1],
])("the pseudoinverse solves with a correlation of %d", (correlation, flatCount) => {
  const { solve, flat } = pseudoinverse(withCorrelation(correlation));
  expectClose(solve([1 + correlation, 1 + correlation]), [1, 1], 1e-6);
  expect(flat).toHaveLength(flatCount);
});

describe("least squares", () => {
  function solve(count: number, row: (k: number) => number[], answer: (k: number) => number) {
    const data = Float64Array.from(Array.from(indices(count), (k) => [1, ...row(k)]).flat());
    const x = { height: count, width: data.length / count, data };
    const y = Float64Array.from(indices(count), answer);
    const solver = new LeastSquares(x, finish(momentsOf(x, y)), true, 0);
    return { solver, weights: finish(solver.solve(y)), x, y };
  }
  const powers = (value: number, degree: number): number[] =>
    Array.from(indices(degree), (p) => value ** (p + 1));

  test("leaves no gradient, with or without a ridge", () =>
    forAnyMatrix(({ x, y }) => {
      for (const ridge of [0, 0.3]) {
        const w = finish(new LeastSquares(x, finish(momentsOf(x, y)), false, ridge).solve(y));
        const crossProducts = multiplyTransposed(x, difference(y, multiply(x, w)));
        expectClose(
          crossProducts,
          w.map((value) => ridge * x.height * value),
          0,
          1e-10,
        );
      }
    }));

  test("recovers the coefficients of a fifth-degree polynomial", () => {
    const { solver, weights } = solve(
      21,
      (k) => powers(k, 5),
      (k) => 1 + sum(powers(k, 5)),
    );
    expectClose(weights, [1, 1, 1, 1, 1, 1], 1e-8);
    expect(solver.conditioning).toBe("unique");
  });

  test("gives a minimiser for collinear columns, and says that it is not unique", () => {
    const { solver, weights, x, y } = solve(
      20,
      (k) => [k, 2 * k + 1],
      (k) => 3 + 5 * k,
    );
    expectClose(multiply(x, weights), y);
    expect([solver.conditioning, solver.nullity]).toEqual(["collinear", 1]);
  });

  test("sees a chain of columns that cancel only all together", () => {
    const chain = (k: number): number[] => {
      const [z, p, q, u] = uniform(4, k).map((value) => Math.round(50 * value));
      return [100 * z, 100 * z + p, 100 * p + q, 100 * q + u, u];
    };
    for (const count of [40, 41, 42, 43, 44, 45])
      expect(solve(count, chain, Math.sin).solver.nullity).toBe(1);
  });

  test("gives a constant column no weight, and sees that it could stand in for the intercept", () => {
    const { solver, weights } = solve(
      20,
      (k) => [k, 0.1],
      (k) => 3 + 5 * k,
    );
    expectClose(weights, [3, 5, 0]);
    expect(solver.conditioning).toBe("collinear");
  });

  test("declares a tenth-degree polynomial far from zero ill-conditioned", () => {
    expect(solve(80, (k) => powers(-9 + k / 13, 10), Math.sin).solver.conditioning).toBe("ill-conditioned");
  });
});

test("the smallest eigenvalue is found without the others, of a matrix that is positive definite", () => {
  const matrix = gram({ height: 300, width: 150, data: uniform(300 * 150, 1) });
  expectClose(finish(smallestEigenvalue(matrix)) ?? NaN, spectrumOf(matrix).values[0], 1e-10);
  expect(finish(smallestEigenvalue(squareOf(3, () => 1)))).toBeNull();
});
