import type { Setup } from "../../experiment/schema";
import { asPart, type Work } from "../../math/work";
import { planProblem } from "../../problem/plan";
import type { ProblemSettings } from "../../problem/problem";
import type { ObjectiveSettings } from "../../training/objectives/objective";
import { scoresOf } from "../../training/predict";
import type { RunRequest } from "../../training/run-settings";
import { degreeCurve, type ErrorPoint, learningCurve, type Study } from "../../training/studies/error-curves";
import { exactFit, type Fit } from "../../training/studies/exact-fit";
import { type RidgePoint, ridgePath } from "../../training/studies/ridge-path";
import { type Suggestion, suggestFeatures } from "../../training/studies/suggest";
import { type WorkedStep, workStep } from "../../training/studies/worked-step";
import { sweepRates, type Trial, tune } from "../../training/sweep";
import type { Prepared } from "../../training/task";
import { Trace } from "../../training/trace";
import { makers } from "../task-makers";
import type { Context } from "../workspace";
import type { RunParams } from "./run-jobs";

export interface Sweep {
  /** The whole grid, so that a chart's axis need not grow as the trials come in. */
  grid: number[];
  trials: Trial[];
}

/** The final loss at each rate of a grid, for a run whose last stage is "auto". Workers take rates in turn. */
export function* sweep(
  { workspace, preview }: Context<Sweep>,
  { setup, request, share, shares }: { setup: Setup; request: RunRequest; share: number; shares: number },
): Work<Sweep> {
  const cache = yield* workspace.cacheFor(setup);
  const grid = sweepRates(cache.task, request);
  const rates = grid.filter((_, k) => k % shares === share);
  const trials: Trial[] = [];
  preview(() => ({ grid, trials }));
  for (const [k, rate] of rates.entries())
    trials.push(yield* asPart(cache.trial(request, rate), k / rates.length, (k + 1) / rates.length));
  return { grid, trials };
}

export function* ridge(
  { workspace, preview }: Context<RidgePoint[]>,
  { problem, reduction }: { problem: ProblemSettings; reduction: ObjectiveSettings["reduction"] },
): Work<RidgePoint[]> {
  const points: RidgePoint[] = [];
  preview(() => points);
  const prepared = yield* workspace.prepared(problem);
  return yield* ridgePath(prepared, reduction, points, makers.targetOf(prepared.problem));
}

function studyOf(
  { workspace, preview }: Context<ErrorPoint[]>,
  setup: Setup,
  request: RunRequest | null,
): Study {
  const { problem, objective, model } = setup;
  const into: ErrorPoint[] = [];
  preview(() => into);
  function* fit(prepared: Prepared): Work<Fit> {
    if (!request) return yield* exactFit(prepared, makers.targetOf(prepared.problem), objective);
    const task = yield* makers.createTask(prepared, objective, model);
    const trace = new Trace(task, yield* tune(task, request));
    yield* trace.train();
    return { scores: trace.status === "diverged" ? null : scoresOf(task, trace.weightsOf(trace.latest)) };
  }
  return { dataset: workspace.dataset, problem, fit, into };
}

/** The linear model's exact solution at each degree. */
export function errorByDegree(context: Context<ErrorPoint[]>, setup: Setup): Work<ErrorPoint[]> {
  return degreeCurve(studyOf(context, setup, null));
}

/** The learning curve of a run that is trained anew at each size, or with no run of the exact solution. */
export function* errorBySize(
  context: Context<ErrorPoint[]>,
  { setup, request }: { setup: Setup; request: RunRequest | null },
): Work<ErrorPoint[]> {
  const { split } = planProblem(context.workspace.dataset, { ...setup.problem, trainingSize: null });
  return yield* learningCurve(studyOf(context, setup, request), split.train.length);
}

export function suggestion({ workspace }: Context<Suggestion>, problem: ProblemSettings): Work<Suggestion> {
  return suggestFeatures(workspace.dataset, problem);
}

export function* workedStep(
  { workspace }: Context<WorkedStep>,
  { setup, run, epoch, weight }: RunParams & { epoch: number; weight: number },
): Work<WorkedStep> {
  const trace = yield* (yield* workspace.cacheFor(setup)).trace(run);
  if (!run.paused) yield* trace.train(epoch + 1);
  return yield* workStep(trace, epoch, weight);
}

export { surface } from "./surface-jobs";
