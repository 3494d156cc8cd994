import { type Spectrum, spectrumOf } from "./eigen";
import {
  inHeap,
  type Matrix,
  multiply,
  multiplySymmetric,
  multiplyTransposed,
  rowOf,
  seenAlong,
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

export const largestOfSpectrum = ({ values, vectors }: Spectrum): Eigenpair => ({
  value: values[values.length - 1],
  vector: rowOf(vectors, values.length - 1).slice(),
});

export function* largestEigenpair(matrix: Matrix): Work<Eigenpair> {
  const symmetric = inHeap(matrix);
  const axes = yield* reachedAxes(symmetric, uniform(symmetric.width, 1), AXES);
  const { value, vector } = largestOfSpectrum(spectrumOf(seenAlong(symmetric, axes)));
  return { value, vector: multiplyTransposed(axes, vector) };
}

/** Lanczos's method: perpendicular axes that hold `from`, and what multiplying it again and again by the matrix leads to. */
function* reachedAxes(symmetric: Matrix, from: Float64Array, count: number): Work<Matrix> {
  const axes = { ...zeros(count, symmetric.width), height: 0 };
  const next = from.slice();
  while (axes.height < count) {
    const unit = largestSize(next);
    const axis = next.map((entry) => entry / unit);
    // Once leaves too much rounding.
    for (let pass = 0; pass < 2; pass++) addScaled(axis, -1, multiplyTransposed(axes, multiply(axes, axis)));
    const length = Math.sqrt(dot(axis, axis));
    if (!(length > SPENT)) break;
    multiplySymmetric(symmetric, addScaled(rowOf(axes, axes.height++), 1 / length, axis), next);
    yield axes.height / count;
  }
  return axes;
}
