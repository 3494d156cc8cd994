import type { ObjectiveSettings } from "./objectives/objective";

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

/** Beyond this condition number, rounding hides the smallest eigenvalue. */
export const MAX_CONDITION = 1e15;
