import { bisectLeft } from "d3-array";
import { LeastSquares } from "../../math/least-squares";
import { addRows, type Matrix, squareOf } from "../../math/matrix";
import { type Moments, meanProduct, momentsOf, pool } from "../../math/moments";
import { indices, mean } from "../../math/vector";
import type { Work } from "../../math/work";
import { firstInput, type ProblemSettings } from "../../problem/problem";
import { type Penalised, perExample } from "../objectives/objective";
import { Lasso } from "../penalties/lasso";
import type { Paired } from "./windows-ahead";

/** The run of windows from the first horizon's first training example to its last, with its moments. */
export interface Shared {
  x: Matrix;
  from: number;
  to: number;
  moments: Moments;
  /** Stands in for the target, which differs by horizon and has no part in these moments. */
  zeros: Float64Array;
}

export type Penalty = Penalised;

/** Taking rows away may shrink a variance this many times. Beyond that, too many digits would be lost. */
const MOST_CANCELLED = 1000;

/** A horizon's rows differ from the shared ones by only a few, so it is quicker to mend those moments than to start anew. */
function* momentsAt({ x, from, to, moments, zeros }: Shared, rows: Int32Array): Work<Moments> {
  const { lacking, extra } = differences(rows, from, to);
  if (lacking.length + extra.length < rows.length) {
    const groups = [moments];
    if (extra.length > 0) groups.push(yield* momentsOf(x, zeros, extra));
    if (lacking.length > 0) groups.push({ ...(yield* momentsOf(x, zeros, lacking)), count: -lacking.length });
    const mended = pool(groups);
    const isSound = (j: number): boolean =>
      MOST_CANCELLED * meanProduct(mended, j, j, true) >= meanProduct(moments, j, j, true);
    if (indices(x.width).every(isSound)) return mended;
  }
  return yield* momentsOf(x, zeros, rows);
}

/** The numbers from `from` up to `to` that the rising `rows` lack, and the rows outside that range. */
function differences(rows: Int32Array, from: number, to: number): { lacking: Int32Array; extra: Int32Array } {
  const [first, end] = [bisectLeft(rows, from), bisectLeft(rows, to)];
  const lacking = new Int32Array(to - from - (end - first));
  for (let row = from, k = first, count = 0; count < lacking.length; row++) {
    if (k < end && rows[k] === row) k++;
    else lacking[count++] = row;
  }
  return { lacking, extra: Int32Array.from([...rows.subarray(0, first), ...rows.subarray(end)]) };
}

/** Least squares on one horizon's training examples, as if its features had been scaled on those alone. */
export function* fitHorizon(
  shared: Shared,
  { rows, y }: Paired,
  settings: ProblemSettings,
  penalty: Penalty,
): Work<Float64Array> {
  const { x } = shared;
  const { intercept, scaling } = settings;
  const { count, means, covariance } = yield* momentsAt(shared, rows);
  const factors = means.map((_, j) => {
    if (scaling === "none" || j < firstInput(settings)) return 1;
    const variance = covariance.data[j * covariance.width + j];
    return variance > 0 ? 1 / Math.sqrt(variance) : 0;
  });
  const scaled = {
    count,
    means: means.map((value, j) => value * factors[j]),
    covariance: squareOf(
      means.length,
      (i, j) => covariance.data[i * covariance.width + j] * (factors[i] * factors[j]),
    ),
  };
  // Centring the answers first avoids cancellation.
  const level = intercept ? mean(y) : 0;
  const crossProducts = new Float64Array(x.width);
  addRows(
    x,
    { order: rows, from: 0, to: rows.length },
    y.map((answer) => answer - level),
    crossProducts,
  );
  const weights = new Float64Array(x.width);
  weights[0] = level;
  const { l1, l2 } = perExample(penalty, count);
  const pulls = crossProducts.map((sum, j) => (sum / count) * factors[j]);
  if (l1 > 0) weights.set(yield* new Lasso(scaled, intercept, l2).follow(l1, weights, pulls));
  else new LeastSquares(x, scaled, intercept, l2).follow(weights, pulls);
  return weights.map((weight, j) => weight * factors[j]);
}
