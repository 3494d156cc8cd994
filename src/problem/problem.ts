import type { Matrix } from "../math/matrix";

export interface Forecast {
  lags: number;
  horizon: number;
  acrossGaps: boolean;
}

export type Derived = { kind: "square" | "angle"; column: string } | { kind: "hour" };

/** What becomes of a training or validation example that lacks a feature's value. */
export type Missing = "drop" | "fill";

export interface ProblemSettings {
  target: string;
  features: string[];
  derived: Derived[];
  forecast: Forecast | null;
  missing: Missing;
  holdout: number;
  scaling: "standard" | "none";
  intercept: boolean;
  /** Draws the validation rows, the random start and the batch order. */
  seed: number;
}

export const SET_NAMES = ["train", "validation", "test"] as const;
export type SetName = (typeof SET_NAMES)[number];
export type BySet<T> = { train: T; validation?: T; test?: T };

export interface Examples {
  /** The design matrix, scaled, after a column of ones if there is an intercept. */
  x: Matrix;
  /** NaN for a test window with no answer. */
  y: Float64Array;
  /** The naive guess for each example. */
  naive: Float64Array;
  /** The table row of each target, or the index of each test window. */
  rows: Int32Array;
  /** Where each window ends among the readings: two that differ by 1 overlap in all steps but one. */
  lasts: Int32Array;
  /** The answers are for another horizon: they give a score, but no verdict may rest on it. */
  isOffHorizon?: boolean;
}

/** Where the inputs start among the weights and the design matrix's columns: after the intercept, if there is one. */
export const firstInput = ({ intercept }: { intercept: boolean }): number => Number(intercept);

/** A column of the file, or the hour of the day, with what training taught about its missing values. */
export interface PipelineColumn {
  name: string;
  kind: "number" | "category" | "hour";
  /** Takes the place of a missing number. Null for a category. */
  median: number | null;
  /** A category's known levels. `null`, last, is the level of missing values. */
  levels: (string | null)[];
}

/** How a feature is computed. `column` is a position in the pipeline's `columns`. */
export type Term =
  | { kind: "value" | "square"; column: number }
  | { kind: "sin" | "cos"; column: number; period: number }
  | { kind: "level"; column: number; level: string | null };

/** One column of the design matrix. */
export interface Input {
  feature: string;
  /** The file's column that the feature is made from. */
  source: string;
  /** Steps before the last step of the window. */
  lag: number;
  term: Term;
  /** Taken at the last step only. */
  once: boolean;
  label: string;
  /** scaled = (original − centre) · factor. A constant column has factor 0. */
  centre: number;
  factor: number;
}

/** Plain data, learnt from the training examples, that turns any row into a model's input. */
export interface Pipeline {
  columns: PipelineColumn[];
  /** Oldest step first, and features in the order chosen within a step. */
  inputs: Input[];
  intercept: boolean;
}

/** Why rows of the table did not become examples. */
export interface LeftOut {
  missing: number;
  gaps: number;
  repeated: number;
  untimed: number;
  /** Examples that each column spoils with a missing value, costliest first. */
  byColumn: { column: string; examples: number }[];
}

export interface Problem {
  settings: ProblemSettings;
  pipeline: Pipeline;
  /** The pipeline's inputs. */
  inputs: Input[];
  sets: BySet<Examples>;
  leftOut: LeftOut;
  notes: string[];
}

export const DEFAULT_LAGS = 9;
export const MAX_FEATURES = 1000;
export const MAX_CELLS = 50_000_000;

export const TOO_LARGE =
  "The data holds numbers too large to square (beyond about 1e150). Rescale or exclude them.";

export function mapSets<T, U>(sets: BySet<T>, change: (set: T, name: SetName) => U): BySet<U> {
  const result: BySet<U> = { train: change(sets.train, "train") };
  if (sets.validation) result.validation = change(sets.validation, "validation");
  if (sets.test) result.test = change(sets.test, "test");
  return result;
}
