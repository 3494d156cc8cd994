import { least } from "d3-array";
import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import { judgedSet } from "../problem/model";
import { createTask } from "../training/create-task";
import { lastWeights } from "../training/diagnosis/diagnose";
import { divergenceOf } from "../training/diagnosis/diverged";
import { type Contest, contest, type Fitted, heldOutOf } from "../training/diagnosis/held-out";
import type { Change } from "../training/diagnosis/remedy";
import { tuningMetric } from "../training/penalties/metric";
import { tunePenalties } from "../training/penalties/tune-penalty";
import { scoresOf } from "../training/predict";
import type { Metric } from "../training/targets/target";
import { prepare, type Task } from "../training/task";
import { Trace } from "../training/trace";
import { tune } from "../training/tune";
import { adaptRun, changeRun, changeSetup } from "./adapt-runs";
import { type Run, requestOf, type Setup } from "./schema";

/** An experiment with its task. A trace is taken to its end when that is first needed. */
export interface Trained {
  dataset: Dataset;
  setup: Setup;
  task: Task;
  runs: { run: Run; trace: Trace }[];
  threshold?: number;
}

export function* unlessRefused<T>(work: Work<T>): Work<T | null> {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Just what a click on a remedy leads to. The part for a run goes to the first. */
export function* withChange(before: Trained, change: Change): Work<Trained> {
  const wanted = changeSetup(before.setup, change);
  const isNewTask = change.problem || change.objective;
  const { problem, moments, unpenalised } = change.problem
    ? yield* prepare(before.dataset, wanted.problem)
    : before.task;
  const prepared = { problem, moments, unpenalised };
  const objective = isNewTask
    ? yield* tunePenalties(prepared, wanted.objective, wanted.model)
    : wanted.objective;
  const setup = { ...wanted, objective };
  const task = isNewTask ? yield* createTask(prepared, objective, setup.model) : before.task;
  const after: Trained = { ...before, setup, task, runs: [] };
  const [from, to] = [before, after].map((each) => ({
    ...each,
    scales: each.task.scales,
    inputs: each.task.problem.inputs,
  }));
  for (const [k, old] of before.runs.entries()) {
    const adapted = isNewTask ? adaptRun(old.run, from, to) : old.run;
    const run = changeRun(adapted, (k === 0 && change.run) || {}, task.scales, "suggested");
    after.runs.push({ run, trace: new Trace(task, yield* tune(task, requestOf(run)), old.trace) });
  }
  return after;
}

/** The exact solution, or where there is none the run that predicts best. Only that run is kept. */
export function* modelOf(trained: Trained): Work<(Trained & Fitted) | null> {
  const { task, runs } = trained;
  if (task.best) return { ...trained, runs: [], weights: (yield* task.best()).weights };
  for (const { trace } of runs) yield* trace.train();
  const [[set], { key }] = [judgedSet(task.problem), tuningMetric(task.target)];
  const sound = runs.filter(({ trace }) => !divergenceOf(trace));
  const best = least(sound, ({ trace }) => scoresOf(task, lastWeights(trace))[set]?.[key]);
  return best ? { ...trained, runs: [best], weights: lastWeights(best.trace) } : null;
}

/** The model that a change leads to; null if there is none. */
export function* changedModel(model: Trained, change: Change): Work<(Trained & Fitted) | null> {
  const changed = yield* unlessRefused(withChange(model, change));
  return changed && (yield* modelOf(changed));
}

/** On the examples that both hold out. Two models that learn a logarithm are judged by it. */
export function* compare(before: Fitted, after: Fitted, metric?: Metric): Work<Contest | null> {
  const [was, is] = [before, after].map(({ task }) => tuningMetric(task.target));
  const by = metric ?? (was.key === is.key ? was : undefined);
  return contest(yield* heldOutOf(before), yield* heldOutOf(after), by);
}

/** The model against what a change makes of it. Null if that has no score, or none on the same examples. */
export function* effectOf(model: Trained & Fitted, change: Change): Work<Contest | null> {
  const after = yield* changedModel(model, change);
  return after && (yield* compare(model, after));
}
