import { median } from "d3-array";
import type { Spectrum } from "../math/decompose";
import type { Matrix } from "../math/matrix";
import { meanProduct } from "../math/moments";
import { onceEach } from "../math/once";
import { withOutliersCapped } from "../math/outliers";
import { mean, rootMeanSquare } from "../math/vector";
import type { Problem } from "../problem/problem";
import { type ObjectiveSettings, timesMean } from "./objectives/objective";
import type { Prepared } from "./task";

/** The few numbers that tell which starts and rates suit a task. */
export interface Scales {
  examples: number;
  objective: ObjectiveSettings;
  /** The largest curvature of the mean squared error, and of any one example's squared error. */
  curvature: number;
  rowCurvature: number;
  /** About twice the number of features that move together, and so overshoot together. */
  overlap: number;
  /** The root mean square of the largest feature. */
  featureSize: number;
  /** The target's mean, or its median for a loss that resists outliers. 0 without an intercept. */
  baseline: number;
  /** The target's typical distance from 0, and from the baseline. */
  targetSize: number;
  targetSpread: number;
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
  const { x } = problem.sets.train;
  const columns = Array.from({ length: x.width }, (_, j) => meanProduct(moments.train, j, j, false));
  return scalesFrom(problem, settings, {
    row: longestAsItIs(x),
    column: Math.max(...columns) || 1,
    curvature: (Math.max(...spectrum.values) - 2 * settings.l2) / timesMean(settings.reduction, x.height),
  });
}

export function scalesFrom(problem: Problem, objective: ObjectiveSettings, sizes: Sizes): Scales {
  const { y } = problem.sets.train;
  // An outlier drags the best weights of the squared loss after it. The other losses all but ignore it.
  const isRobust = objective.loss !== "squared";
  const baseline = problem.settings.intercept ? ((isRobust ? median(y) : mean(y)) ?? 0) : 0;
  const sizeOf = (values: Float64Array): number =>
    rootMeanSquare(isRobust ? withOutliersCapped(values) : values);
  return {
    examples: y.length,
    objective,
    curvature: Math.max(sizes.column, sizes.curvature),
    rowCurvature: 2 * sizes.row,
    overlap: sizes.curvature / sizes.column,
    featureSize: Math.sqrt(sizes.column),
    baseline,
    targetSize: sizeOf(y),
    targetSpread: sizeOf(y.map((value) => value - baseline)),
  };
}
