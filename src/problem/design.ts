import { InputError } from "../data/input-error";
import { type Matrix, zeros } from "../math/matrix";
import { SLICE, type Work } from "../math/work";
import type { Input, ProblemSettings } from "./problem";

/** Where a column of the design matrix comes from: example k holds `values[lasts[k] − lag]`. */
export interface Tap {
  values: Float64Array;
  lag: number;
}

export const TOO_LARGE =
  "The data holds numbers too large to square (beyond about 1e150). Rescale or exclude them.";

type Scale = Pick<Input, "centre" | "factor">;

/** Learns a column's scaling from the training examples alone. */
export function scaleOf({ values, lag }: Tap, lasts: Int32Array, settings: ProblemSettings): Scale {
  if (settings.scaling === "none") return { centre: 0, factor: 1 };
  // Measured from the first value, a constant column has a deviation of exactly zero.
  const first = values[lasts[0] - lag];
  let sum = 0;
  for (let k = 0; k < lasts.length; k++) sum += values[lasts[k] - lag] - first;
  const mean = first + sum / lasts.length;
  let squares = 0;
  for (let k = 0; k < lasts.length; k++) {
    const deviation = values[lasts[k] - lag] - mean;
    squares += deviation * deviation;
  }
  if (squares === Infinity) throw new InputError(TOO_LARGE);
  return {
    centre: settings.intercept ? mean : 0,
    factor: squares > 0 ? 1 / Math.sqrt(squares / lasts.length) : 0,
  };
}

export function* designMatrix(
  taps: Tap[],
  scales: Scale[],
  lasts: Int32Array,
  intercept: boolean,
): Work<Matrix> {
  const first = Number(intercept);
  const x = zeros(lasts.length, first + taps.length);
  // A band of rows at a time, small enough to stay in cache while its columns are written one by one.
  const band = Math.ceil(SLICE / 16 / x.width);
  for (let from = 0; from < lasts.length; from += band) {
    const to = Math.min(lasts.length, from + band);
    if (intercept) for (let k = from; k < to; k++) x.data[k * x.width] = 1;
    for (let j = 0; j < taps.length; j++) fillColumn(x, first + j, taps[j], scales[j], lasts, from, to);
    yield to / lasts.length;
  }
  return x;
}

function fillColumn(
  x: Matrix,
  j: number,
  tap: Tap,
  scale: Scale,
  lasts: Int32Array,
  from: number,
  to: number,
): void {
  const { data, width } = x;
  const { values, lag } = tap;
  const { centre, factor } = scale;
  for (let k = from; k < to; k++) data[k * width + j] = (values[lasts[k] - lag] - centre) * factor;
}
