import type { ProblemSettings } from "../../problem/problem";
import type { ObjectiveSettings } from "../objectives/objective";
import type { RunRequest } from "../run-settings";

export type Verdict =
  | "diverged"
  | "shifted"
  | "outlier"
  | "overfitting"
  | "no-better"
  | "converged"
  | "bouncing"
  | "crawling"
  | "slow"
  | "separable"
  | "rare-answer"
  | "alike"
  | "dead-units"
  | "stalled"
  | "level"
  | "improving";

/** A verdict in a word or two, for a table. */
export const VERDICT_LABELS: Record<Verdict, string> = {
  diverged: "Diverging",
  shifted: "Validation differs",
  outlier: "One large error",
  overfitting: "Overfitting",
  "no-better": "No better than naive",
  converged: "Converged",
  bouncing: "Bouncing",
  crawling: "Crawling",
  slow: "Not there yet",
  separable: "Separable",
  "rare-answer": "Misses the rare answer",
  alike: "Units all alike",
  "dead-units": "Dead units",
  stalled: "Stalled",
  level: "Levelled off",
  improving: "Still improving",
};

/** A change of settings that addresses a verdict's cause. */
export interface Remedy {
  label: string;
  run?: Partial<RunRequest>;
  problem?: Partial<ProblemSettings>;
  objective?: Partial<ObjectiveSettings>;
  /** The remedy is to look for better features. */
  suggest?: true;
}

export interface Diagnosis {
  verdict: Verdict;
  sentence: string;
  remedy: Remedy | null;
}
