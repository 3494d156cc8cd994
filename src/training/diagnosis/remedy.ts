import type { Work } from "../../math/work";
import type { ProblemSettings } from "../../problem/problem";
import type { ObjectiveSettings } from "../objectives/objective";
import type { RunRequest } from "../run-settings";
import type { Task } from "../task";
import type { Trace } from "../trace";

export interface Change {
  run?: Partial<RunRequest>;
  problem?: Partial<ProblemSettings>;
  objective?: Partial<ObjectiveSettings>;
}

/** A change of settings that is offered because a trial showed that it helps. */
export type Remedy = { change: Change } & (
  | { kind: "rate"; rate: number; stage: number | null }
  | { kind: "longer" | "decay" | "stop"; epochs: number }
  | { kind: "degree"; degree: number }
  | { kind: "l2"; l2: number }
  | { kind: "features"; count: number }
  | { kind: "zero-start" | "random-start" | "no-decay" | "momentum" }
  | { kind: "standardise" | "intercept" | "own-past" }
);

/** Just what clicking a remedy would lead to. The run, if there is one, trains only when `training` is driven. */
export interface Changed {
  task: Task;
  training: Work<Trace | null> | null;
}

/** Null where the changed problem cannot be set up. */
export type TryChange = (change: Change) => Work<Changed | null>;
