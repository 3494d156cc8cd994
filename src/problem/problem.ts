import type { MissingRule } from "../data/columns/rules";
import type { Period } from "../data/periods";
import type { Matrix } from "../math/matrix";

export interface Forecast {
  lags: number;
  horizon: number;
  acrossGaps: boolean;
}

/** The days since the data began, and the parts of a time that are taken as levels. */
export const CALENDAR_PARTS = ["trend", "hour", "weekday", "month"] as const;
export type CalendarPart = (typeof CALENDAR_PARTS)[number];

export type Derived =
  { kind: "square" | "angle"; column: string } | { kind: "hour" } | { kind: "calendar"; part: CalendarPart };

/** What becomes of a training or validation example that lacks a feature's value. */
export type Missing = "drop" | "fill";

/** What counts as yes: the target equals this value, or lies above a threshold. */
export type Positive = string | number | { above: number };

/** A table's validation set: its latest rows, a draw that keeps repeated rows together, or a plain draw. */
export const SPLITS = ["time", "distinct", "random"] as const;
export type SplitKind = (typeof SPLITS)[number];

export interface ProblemSettings {
  target: string;
  /** Null unless the question is yes or no. */
  positive: Positive | null;
  /** Whether the question is which one of the target's levels. */
  classes: boolean;
  features: string[];
  derived: Derived[];
  /** Columns that are read as ln(1 + value), before anything else. */
  log: string[];
  /** Products of the numeric inputs are added, up to this many factors. */
  degree: number;
  forecast: Forecast | null;
  missing: Missing;
  /** Stretches of the training table, such as when a sensor was faulty, that no example uses. */
  leaveOut?: Period[];
  /** Faulty readings. They go before logarithms are taken. */
  treatAsMissing?: MissingRule[];
  holdout: number;
  /** A forecast is always validated on its latest examples. */
  split: SplitKind;
  /** The most training examples to keep; null for all. */
  trainingSize: number | null;
  scaling: "standard" | "none";
  intercept: boolean;
  /** Draws the validation rows, the random start and the batch order. */
  seed: number;
}

/** What is asked of the target: yes or no, which one, or with neither, how much. */
export type Question = Pick<ProblemSettings, "positive" | "classes">;

export const HOW_MUCH: Question = { positive: null, classes: false };
export const WHICH_ONE: Question = { positive: null, classes: true };
export const whether = (positive: Positive): Question => ({ positive, classes: false });

export const questionOf = ({ positive, classes }: Question): Question => ({ positive, classes });
export const asksHowMuch = ({ positive, classes }: Question): boolean => positive === null && !classes;

export const SET_NAMES = ["train", "validation", "test"] as const;
export type SetName = (typeof SET_NAMES)[number];
export type BySet<T> = { train: T; validation?: T; test?: T };

export interface Examples {
  /** The design matrix, scaled, after a column of ones if there is an intercept. */
  x: Matrix;
  /** In the units of the loss. For a label, its place among the `Labels`. NaN for a test example with no answer, or one that training has. */
  y: Float64Array;
  /** The last answer in a forecast. In a table, the training mean or the commonest label. */
  naive: Float64Array;
  /** The row of each target in `tableOfSet`, or the index of each test window. */
  rows: Int32Array;
  /** Where each window ends among the readings: two that differ by 1 overlap in all steps but one. */
  lasts: Int32Array;
  /** The answers are for another horizon: they give a score, but no verdict may rest on it. */
  isOffHorizon?: boolean;
  /** For a test row with no recent reading before it, how far it lies after its window; 0 for the others. See `futureRows`. */
  stepsAhead?: Int32Array;
}

/** Where the inputs start among the weights and the design matrix's columns: after the intercept, if there is one. */
export const firstInput = ({ intercept }: { intercept: boolean }): number => Number(intercept);

/** A column of the file, or one made from the time, with what training taught about its missing values. */
export interface PipelineColumn {
  name: string;
  kind: "number" | "category" | "hour" | "days";
  /** Whether its values are ln(1 + value), and so its median too. */
  isLogged: boolean;
  /** Takes the place of a missing number. Null for a category. */
  median: number | null;
  /** The lowest and highest number that training met, in the file's units. Null if it met none. */
  range: [number, number] | null;
  /** A category's known levels. `null`, last, is the level of missing values. */
  levels: (string | null)[];
}

/** How a feature is computed from one reading. `column` is a position in the pipeline's `columns`. */
export type ColumnTerm =
  | { kind: "value" | "square"; column: number }
  | { kind: "sin" | "cos"; column: number; period: number }
  | { kind: "level"; column: number; level: string | null };

/** A product's `factors` are positions in the pipeline's `inputs`, whose values are multiplied before scaling. */
export type Term = ColumnTerm | { kind: "product"; factors: number[] };

/** One column of the design matrix. */
export interface Input {
  feature: string;
  /** The file's column that the feature is made from; for a product, its first factor's. */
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
  /** Oldest step first, and features in the order chosen within a step. Products come last. */
  inputs: Input[];
  intercept: boolean;
}

/** Why rows of the table did not become examples. */
export interface LeftOut {
  missing: number;
  gaps: number;
  repeated: number;
  untimed: number;
  /** Rows in the periods of `leaveOut`. */
  skipped: number;
  /** Examples that each column spoils with a missing value, costliest first. */
  byColumn: { column: string; examples: number }[];
}

export interface Labels {
  /** What the answers 0, 1, … are called. No comes before yes. */
  names: string[];
  /** How many probabilities a model gives for an example: that of yes, or one for each class. */
  outputs: number;
}

/** What became of the test set. */
export interface TestReport {
  /** Why it has no predictions; null if it has. */
  obstacle: string | null;
  /** These are among the problem's notes too. */
  notes: string[];
  /** What was filled or never seen in one example; empty if nothing was. */
  noteOn(example: number): string;
}

export interface Problem {
  settings: ProblemSettings;
  /** Null for a quantity. */
  labels: Labels | null;
  pipeline: Pipeline;
  /** The pipeline's inputs. */
  inputs: Input[];
  sets: BySet<Examples>;
  /** Parts the training examples for cross-validation, by the split's rule. It may give fewer folds than asked. */
  folds(count: number): Int32Array[];
  leftOut: LeftOut;
  notes: string[];
  /** Null without a test set. */
  test: TestReport | null;
}

/** Of the design matrix. */
export const columnNames = ({ settings, inputs }: Problem): string[] => [
  ...(settings.intercept ? ["intercept"] : []),
  ...inputs.map(({ label }) => label),
];

export const DEFAULT_HOLDOUT = 0.2;
export const DEFAULT_LAGS = 9;
export const MAX_OUTLOOK = 500;
export const MAX_DEGREE = 12;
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
