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

export interface Optimizer<Name extends ParameterName = ParameterName> {
  label: string;
  /** The update as it is shown to learners, a line for each assignment. */
  rule: string[];
  memory: string[];
  defaults: Record<Name, number>;
  update(update: Update, parameters: Record<Name, number>): void;
  /** For an optimizer whose steps grow with the gradient: its stability limit, relative to plain descent's. */
  stability?(parameters: Record<Name, number>): number;
  /** For an adaptive optimizer, whose steps are bounded: what it divides the rate by, for weight j. */
  divisor?(update: Update, parameters: Record<Name, number>, j: number): number;
}
