import { definiteSolver, type Spectrum, spectrumOf } from "./decompose";
import {
  inHeap,
  type Matrix,
  multiply,
  multiplySymmetric,
  multiplyTransposed,
  rowOf,
  squareOf,
  zeros,
} from "./matrix";
import { uniform } from "./random";
import { addScaled, dot, largestSize } from "./vector";
import type { Work } from "./work";

export interface Eigenpair {
  value: number;
  /** Of length 1. */
  vector: Float64Array;
}

/** Enough for every digit, unless the next eigenvalue is within about half a percent. */
const AXES = 120;
/** A new axis of which less than this share is left is only rounding. */
const SPENT = 1e-10;

export const largestOfSpectrum = ({ values, vector }: Spectrum): Eigenpair => ({
  value: values[values.length - 1],
  vector: vector(values.length - 1),
});

export function largestEigenpair(symmetric: Matrix): Work<Eigenpair> {
  const matrix = inHeap(symmetric);
  return mostStretched(matrix.width, (vector, out) => multiplySymmetric(matrix, vector, out));
}

/** One over the largest of the inverse. Null unless the matrix is positive definite. */
export function* smallestEigenvalue(symmetric: Matrix): Work<number | null> {
  const solve = definiteSolver(symmetric);
  if (!solve) return null;
  return 1 / (yield* mostStretched(symmetric.width, (vector, out) => out.set(solve([...vector])))).value;
}

/**
 * Lanczos's method. Applying a symmetric map again and again leads to a few perpendicular axes, and the direction that
 * it stretches most lies among them.
 */
function* mostStretched(
  size: number,
  map: (vector: Float64Array, out: Float64Array) => void,
): Work<Eigenpair> {
  const axes = { ...zeros(AXES, size), height: 0 };
  /** The lower triangle of the map, as seen along the axes. */
  const seen: Float64Array[] = [];
  const next = uniform(size, 1);
  while (axes.height < AXES) {
    const unit = largestSize(next);
    const axis = next.map((entry) => entry / unit);
    // Once leaves too much rounding.
    for (let pass = 0; pass < 2; pass++) addScaled(axis, -1, multiplyTransposed(axes, multiply(axes, axis)));
    const length = Math.sqrt(dot(axis, axis));
    if (!(length > SPENT)) break;
    map(addScaled(rowOf(axes, axes.height++), 1 / length, axis), next);
    seen.push(multiply(axes, next));
    yield axes.height / AXES;
  }
  const small = squareOf(axes.height, (i, j) => seen[Math.max(i, j)][Math.min(i, j)]);
  const { value, vector } = largestOfSpectrum(spectrumOf(small));
  return { value, vector: multiplyTransposed(axes, vector) };
}
