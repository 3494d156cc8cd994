import { parseSettings, type Settings, type SettingsInput } from "../../src/experiment/schema";

/** A generated file, and the problem to pose on it. */
export interface Shape {
  label: string;
  rows: number;
  columns: number;
  /** In each cell of a table; seven unless given. */
  decimals?: number;
  /** Whether a table's target is 0 or 1. */
  isYesOrNo?: boolean;
  /** How many classes a table's target has, if it asks which one. */
  classes?: number;
  /** Whether each column of a table explains enough, beside the weaker ones, to be suggested. */
  allUseful?: boolean;
  /** An hourly series, forecast from this many hours; null for a plain table. */
  lags: number | null;
  holdout: number;
}

export const SHAPES = {
  course: { label: "5,750 × 162", rows: 5759, columns: 18, lags: 9, holdout: 0 },
  /** As many training examples, with a validation set besides, as the page has by default. */
  page: { label: "5,750 × 162", rows: 7197, columns: 18, lags: 9, holdout: 0.2 },
  small: { label: "1,000 × 1", rows: 1000, columns: 1, lags: null, holdout: 0 },
  network: { label: "5,120 × 81", rows: 5120, columns: 81, lags: null, holdout: 0 },
  tenClasses: { label: "5,120 × 81", rows: 5120, columns: 81, classes: 10, lags: null, holdout: 0 },
  digits: {
    label: "5,000 × 784",
    rows: 5000,
    columns: 784,
    classes: 10,
    decimals: 1,
    lags: null,
    holdout: 0,
  },
  toy: { label: "512 × 2", rows: 512, columns: 2, lags: null, holdout: 0 },
  tenth: { label: "20,000 × 50", rows: 20_000, columns: 50, lags: null, holdout: 0 },
  /** About 100 MB. */
  large: { label: "200,000 × 50", rows: 200_000, columns: 50, lags: null, holdout: 0 },
  tall: { label: "1,000,000 × 20", rows: 1_000_000, columns: 19, decimals: 2, lags: null, holdout: 0 },
  yesOrNo: { label: "200,000 × 50", rows: 200_000, columns: 50, isYesOrNo: true, lags: null, holdout: 0 },
  /** As many cells as a problem may have. */
  largest: { label: "1,000,000 × 50", rows: 1_000_000, columns: 50, decimals: 1, lags: null, holdout: 0 },
  wide: { label: "2,000 × 1,000", rows: 2000, columns: 1000, lags: null, holdout: 0.2 },
  wideYesOrNo: {
    label: "3,000 × 1,000",
    rows: 3000,
    columns: 1000,
    isYesOrNo: true,
    lags: null,
    holdout: 0.2,
  },
  candidates: { label: "3,000 × 200", rows: 3000, columns: 200, allUseful: true, lags: null, holdout: 0.2 },
  mostCandidates: {
    label: "3,000 × 1,000",
    rows: 3000,
    columns: 1000,
    allUseful: true,
    lags: null,
    holdout: 0.2,
  },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;
export type Runs = NonNullable<SettingsInput["runs"]>;

/** A series holds its own target, so that is the last of its features. */
export const featuresOf = ({ columns, lags }: Shape): string[] =>
  Array.from({ length: columns }, (_, j) => (lags && j === columns - 1 ? "y" : `x${j + 1}`));

export function settingsFor(name: ShapeName, runs: Runs, others: SettingsInput = {}): Settings {
  const shape: Shape = SHAPES[name];
  const { lags, holdout } = shape;
  const problem = {
    target: "y",
    classes: shape.classes !== undefined,
    features: featuresOf(shape),
    forecast: lags ? { lags } : null,
    holdout,
  };
  return parseSettings({ ...others, problem: { ...problem, ...others.problem }, runs });
}
