import { type Spectrum, spectrumOf } from "./decompose";
import {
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

export const largestOfSpectrum = ({ values, vector }: Spectrum): Eigenpair => ({
  value: values[values.length - 1],
  vector: vector(values.length - 1),
});

/** Lanczos's method: multiplying again and again by a symmetric matrix leads to a few axes that hold its steepest direction. */
export function* largestEigenpair(symmetric: Matrix): Work<Eigenpair> {
  const axes = { ...zeros(AXES, symmetric.width), height: 0 };
  const next = uniform(symmetric.width, 1);
  while (axes.height < AXES) {
    const unit = largestSize(next);
    const axis = next.map((entry) => entry / unit);
    // Once leaves too much rounding.
    for (let pass = 0; pass < 2; pass++) addScaled(axis, -1, multiplyTransposed(axes, multiply(axes, axis)));
    const length = Math.sqrt(dot(axis, axis));
    if (!(length > SPENT)) break;
    multiplySymmetric(symmetric, addScaled(rowOf(axes, axes.height++), 1 / length, axis), next);
    yield axes.height / AXES;
  }
  const { value, vector } = largestOfSpectrum(spectrumOf(seenAlong(symmetric, axes)));
  return { value, vector: multiplyTransposed(axes, vector) };
}
