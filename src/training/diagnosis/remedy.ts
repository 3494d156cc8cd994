import type { ProblemSettings } from "../../problem/problem";
import type { ObjectiveChange } from "../objectives/objective";
import type { RunRequest } from "../run-settings";

export interface Change {
  run?: Partial<RunRequest>;
  problem?: Partial<ProblemSettings>;
  objective?: ObjectiveChange;
}

type ForRun = "rate" | "longer" | "decay" | "no-decay" | "momentum" | "zero-start" | "random-start";
type OnSurface = "adam" | "start";
type ForData = "clean" | "leave-out" | "log";
type ForModel = "stop" | "standardise" | "degree" | "l1" | "l2" | "intercept" | "own-past" | "features";

/** A change of settings, which is offered only once a trial has shown that it helps. */
export interface Remedy {
  kind: ForRun | OnSurface | ForModel | ForData;
  change: Change;
  /** The number that names it: a rate, a count of epochs, a degree. */
  value?: number;
  /** The columns that it cleans, or takes the logarithm of. */
  columns?: string[];
  stage?: number | null;
}
