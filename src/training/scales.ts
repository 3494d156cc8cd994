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
  /** The best constant output: the mean, the median for a loss that resists outliers, or the log odds. 0 without an intercept. */
  baseline: number;
  /** The outputs' typical distance from 0, and from the baseline. */
  targetSize: number;
  targetSpread: number;
  /** A network starts at random and trains in mini-batches. `step` is how far an update may move a weight. */
  network?: { batch: number; epochs: number; step: number };
}

/** The same for a surface, where an epoch is one update. */
export interface SurfaceScales {
  examples: 1;
  network?: never;
  surface: { start: [x: number, y: number]; side: number; curvature: number };
}

export type AnyScales = Scales | SurfaceScales;

/** Beyond this condition number, rounding hides the smallest eigenvalue. */
export const MAX_CONDITION = 1e15;
