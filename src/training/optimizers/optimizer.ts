export type ParameterName = "momentum" | "smoothing" | "beta1" | "beta2" | "epsilon";
export type Parameters = Partial<Record<ParameterName, number>>;

/** What an update works on. It changes `weights` and `memory` in place. */
export interface Update {
  weights: Float64Array;
  gradient: Float64Array;
  /** One vector for each symbol in the optimizer's `memory`, starting at zero. */
  memory: Float64Array[];
  rate: number;
  /** 1 for the first update of a run. */
  count: number;
}

/** What the rest of the program may assume of an optimizer. */
export interface Traits {
  /** It divides out the gradient's size, so a step is about as long as the rate, and it cannot blow up. */
  adaptive: boolean;
  /** At a steady rate that is small enough, its steps die away. The others raise their own rate until they bounce. */
  settles: boolean;
  /** It only adds gradients up, so it takes the same path along any perpendicular axes. */
  anyAxes: boolean;
  /** Its update is w ← w − η · g and no more. */
  plain: boolean;
}

export interface Optimizer<Name extends ParameterName = ParameterName> {
  label: string;
  /** The update as it is shown to learners, a line for each assignment. */
  rule: string[];
  memory: string[];
  defaults: Record<Name, number>;
  traits: Traits;
  update(update: Update, parameters: Record<Name, number>): void;
  /** Its stability limit relative to plain descent's, where one is known. */
  stability?(parameters: Record<Name, number>): number;
  /** The share of its velocity that it loses at each update. Left out, all of it. */
  friction?(parameters: Record<Name, number>): number;
  /** What it divides the rate by for weight j, to show to learners. */
  divisor?(update: Update, parameters: Record<Name, number>, j: number): number;
}
