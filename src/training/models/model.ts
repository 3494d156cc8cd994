import type { Matrix, Rows } from "../../math/matrix";
import type { Equation } from "../../problem/model";
import type { Loss } from "../objectives/losses";
import type { Penalty, Span } from "../objectives/objective";
import type { RunSettings } from "../run-settings";

export interface NetworkSettings {
  kind: "network";
  /** The number of units in each hidden layer. */
  hidden: number[];
  activation: "relu" | "tanh";
}

export type ModelSettings = { kind: "linear" } | NetworkSettings;

export const LINEAR: ModelSettings = { kind: "linear" };

/** The most rows that a model takes at once: few enough to still be in cache when their gradient is added. */
export const BAND = 64;

/** Turns a row of the design matrix into its output, or several. It holds no weights: each run has its own. */
export interface Model {
  readonly settings: ModelSettings;
  /** How many weights it has. */
  readonly size: number;
  /** How many numbers it gives for a row. */
  readonly outputs: number;
  /** The weights that L2 applies to. */
  readonly penalised: Span[];
  weightNames(): string[];
  start(init: RunSettings["init"], seed: number): Float64Array;
  /** Writes each row's outputs, side by side. */
  forward(x: Matrix, rows: Rows, weights: Float64Array, outputs: Float64Array): void;
  /** Straight after `forward` on the same rows: adds Σ slopes[k] · the gradient of output k. */
  backward(x: Matrix, rows: Rows, weights: Float64Array, slopes: Float64Array, gradient: Float64Array): void;

  /** The output as a formula in the file's own units, if there is one. */
  equation?(weights: Float64Array): Equation;
  /** Each hidden unit's value for each row of `x`, layer by layer. */
  responses?(x: Matrix, weights: Float64Array): Float64Array[][];
  /** How many values go into the first layer, and how many units each layer has. */
  readonly shape?: number[];
  /** Where output = centre + spread · the last unit. */
  readonly outputScale?: OutputScale;
  /** A quicker way to make a plain update for each of the rows in turn. */
  descendByRow?(cost: RowCost, rows: Rows, weights: Float64Array, rate: number): void;
}

export interface OutputScale {
  centre: number;
  spread: number;
}

/** One example's objective: share · loss + penalty. */
export interface RowCost {
  x: Matrix;
  y: Float64Array;
  loss: Loss;
  share: number;
  penalty: Penalty;
}
