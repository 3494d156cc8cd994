import type { Spectrum } from "../math/decompose";
import { roundDown } from "../math/format";
import type { Matrix } from "../math/matrix";
import { meanProduct } from "../math/moments";
import { onceEach } from "../math/once";
import { meanSquare } from "../math/vector";
import { lossOf } from "./objectives/losses";
import { type ObjectiveSettings, timesMean } from "./objectives/objective";
import { OPTIMIZERS, parametersOf } from "./optimizers";
import { batchSize, type RunRequest, updatesPerEpoch } from "./run-settings";
import type { Prepared } from "./task";

/** The few numbers that tell which rates suit a task. */
export interface Scales {
  examples: number;
  reduction: ObjectiveSettings["reduction"];
  /** The largest curvature of the mean squared error, and of any one example's squared error. */
  curvature: number;
  rowCurvature: number;
  l2: number;
  /** How much gentler the loss is than the squared one, at a typical residual. */
  gentleness: number;
  /** The weight that alone would explain the target with the largest feature. */
  weightSize: number;
  /** About twice the number of features that move together, and so overshoot together. */
  overlap: number;
}

/** The sizes of a design matrix: its longest row and largest column, squared, and its largest curvature. */
export interface Sizes {
  row: number;
  column: number;
  curvature: number;
}

/** The largest squared length of a row, with each column shifted and stretched as given. */
export function longestRow({ data, width }: Matrix, centres: Float64Array, factors: Float64Array): number {
  let longest = 0;
  for (let start = 0; start < data.length; start += width) {
    let length = 0;
    for (let j = 0; j < width; j++) {
      const value = (data[start + j] - centres[j]) * factors[j];
      length += value * value;
    }
    longest = Math.max(longest, length);
  }
  return longest;
}

const longestAsItIs = onceEach((x: Matrix) =>
  longestRow(x, new Float64Array(x.width), new Float64Array(x.width).fill(1)),
);

export function scalesOf(
  { problem, moments }: Prepared,
  settings: ObjectiveSettings,
  spectrum: Spectrum,
): Scales {
  const { x, y } = problem.sets.train;
  const columns = Array.from({ length: x.width }, (_, j) => meanProduct(moments.train, j, j, false));
  return scalesFrom(y, settings, {
    row: longestAsItIs(x),
    column: Math.max(...columns) || 1,
    curvature: (Math.max(...spectrum.values) - 2 * settings.l2) / timesMean(settings.reduction, x.height),
  });
}

export function scalesFrom(y: Float64Array, settings: ObjectiveSettings, sizes: Sizes): Scales {
  const targetSize = Math.sqrt(meanSquare(y)) || 1;
  const residual = targetSize / 10;
  return {
    examples: y.length,
    reduction: settings.reduction,
    curvature: Math.max(sizes.column, sizes.curvature),
    rowCurvature: 2 * sizes.row,
    l2: settings.l2,
    gentleness: (2 * residual) / lossOf(settings).slope(residual),
    overlap: sizes.curvature / sizes.column,
    weightSize: targetSize / Math.sqrt(sizes.column),
  };
}

/** A round rate that makes good progress and is safe: a place to start, not the best there is. */
export function suitedRate(run: Omit<RunRequest, "stages">, scales: Scales): number {
  const { examples, curvature, rowCurvature, weightSize, overlap } = scales;
  const stability = OPTIMIZERS[run.optimizer].stability?.(parametersOf(run));
  const updates = updatesPerEpoch(run, examples);
  if (stability === undefined) {
    // An adaptive step moves each weight by about the rate. Only Adagrad's steps shrink by themselves.
    const share =
      run.optimizer === "adagrad" ? Math.max(1 / 20, 1 / (2 + overlap)) : 1 / 200 / Math.sqrt(updates);
    return roundDown(weightSize * share, 1);
  }
  const size = batchSize(run, examples);
  // A small batch can be far steeper than the whole set, and momentum adds up the noise between batches.
  const steepestBatch =
    updates === 1 ? curvature : 4 * curvature + (2 * rowCurvature) / Math.min(size, examples % size || size);
  const patience =
    updates === 1 || run.optimizer === "gd" ? Math.min(1, stability) : 1 - parametersOf(run).momentum;
  const limit = 2 / ((timesMean(scales.reduction, size) * steepestBatch) / scales.gentleness + 2 * scales.l2);
  return roundDown(0.6 * patience * limit, 1);
}
