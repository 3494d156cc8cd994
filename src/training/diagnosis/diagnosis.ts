import type { ProblemSettings } from "../../problem/problem";
import type { ObjectiveSettings } from "../objectives/objective";
import type { RunRequest } from "../run-settings";

export type Verdict =
  "diverged" | "overfitting" | "no-better" | "converged" | "bouncing" | "crawling" | "slow";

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
