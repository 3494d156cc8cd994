import type { Dataset } from "../../data/dataset";
import { completeRuns } from "../../experiment/default-runs";
import { parseSettings, type SettingsInput } from "../../experiment/schema";
import { finish } from "../../math/work";
import { type GivenProblem, settingsFor } from "../../problem/testing/datasets";
import { createTask } from "../create-task";
import type { RunRequest } from "../run-settings";
import { type Best, prepare, type Task } from "../task";
import { Trace } from "../trace";
import { tune } from "../tune";

export type GivenRun = NonNullable<SettingsInput["runs"]>[number];
export type GivenObjective = SettingsInput["objective"];

export const LOSSES = ["squared", "absolute", "huber"] as const;
export const REDUCTIONS = ["mean", "half-mean", "sum"] as const;
export const SEATTLE_LINE = { target: "temp_max", features: ["temp_min"], forecast: null };

export function taskOf(
  dataset: Dataset,
  problem: GivenProblem = {},
  objective: GivenObjective = {},
  model?: SettingsInput["model"],
): Task {
  const prepared = finish(prepare(dataset, settingsFor(dataset, problem)));
  const settings = parseSettings({ objective, model });
  return finish(createTask(prepared, settings.objective, settings.model));
}

export const requestOf = (task: Task, run: GivenRun): RunRequest =>
  completeRuns(parseSettings({ runs: [run] }).runs, task.scales)[0];

export const untrained = (task: Task, run: GivenRun): Trace =>
  new Trace(task, finish(tune(task, requestOf(task, run))));

export function trained(task: Task, run: GivenRun = {}): Trace {
  const trace = untrained(task, run);
  finish(trace.train());
  return trace;
}

/** A run with one stage. */
export const at = (rate: number | "auto", epochs: number, rest: GivenRun = {}): GivenRun => ({
  ...rest,
  stages: [{ rate, epochs }],
});

export const finalLoss = (trace: Trace): number => trace.losses[trace.epoch];

export function bestOf({ best }: Task): Best {
  if (!best) throw new Error("The task has no lowest point.");
  return finish(best());
}
