import { cross, range } from "d3-array";
import type { Setup } from "../../experiment/schema";
import { asPart, type Work } from "../../math/work";
import { planProblem } from "../../problem/building/plan";
import type { ProblemSettings } from "../../problem/problem";
import { createTask, targetOf } from "../../training/create-task";
import { scoresOf } from "../../training/predict";
import type { RunRequest } from "../../training/run-settings";
import { degreeCurve, type ErrorPoint, learningCurve, type Study } from "../../training/studies/error-curves";
import { exactFit, type Fit } from "../../training/studies/exact-fit";
import { type Suggestion, suggestFeatures } from "../../training/studies/suggest";
import { type WorkedStep, workStep } from "../../training/studies/worked-step";
import { type RateTrial, SWEEP_POINTS, sweepRates, tryRate } from "../../training/sweep";
import type { Prepared } from "../../training/task";
import { Trace } from "../../training/trace";
import { tune } from "../../training/tune";
import type { Context } from "../workspace";
import type { RunParams } from "./run-jobs";

export interface Sweep {
  id: number;
  /** The whole grid, so that a chart's axis need not grow as the trials come in. */
  grid: number[];
  trials: RateTrial[];
}

/** The final loss at each rate of a grid, for runs whose last stage is "auto". They take turns, so all curves grow together. */
export function* sweep(
  { workspace, preview }: Context<Sweep[]>,
  { setup, runs }: { setup: Setup; runs: { id: number; request: RunRequest }[] },
): Work<Sweep[]> {
  const cache = yield* workspace.anyCacheFor(setup);
  const sweeps = runs.map(
    ({ id, request }): Sweep => ({ id, grid: sweepRates(cache.task, request), trials: [] }),
  );
  const turns = cross(range(SWEEP_POINTS), range(runs.length));
  const known = (point: number, k: number): boolean =>
    cache.trials.has([runs[k].request, sweeps[k].grid[point]]);
  // What is known comes first, so that changing one run leaves the others' curves whole.
  turns.sort((a, b) => Number(known(...b)) - Number(known(...a)));
  preview(() => sweeps);
  for (const [done, [point, k]] of turns.entries()) {
    const [request, rate] = [runs[k].request, sweeps[k].grid[point]];
    const trial = cache.trials.get([request, rate], () => tryRate(cache.task, request, rate));
    sweeps[k].trials.push(yield* asPart(trial, done / turns.length, (done + 1) / turns.length));
    sweeps[k].trials.sort((a, b) => a.rate - b.rate);
  }
  return sweeps;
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
    if (!request) return yield* exactFit(prepared, targetOf(prepared.problem), objective);
    const task = yield* createTask(prepared, objective, model);
    const trace = new Trace(task, yield* tune(task, request));
    yield* trace.train();
    return { scores: trace.status === "diverged" ? null : scoresOf(task, trace.weightsOf(trace.latest)) };
  }
  return { dataset: workspace.dataset, problem, fit, into };
}

/** The linear model's exact solution at each degree. */
export function* errorByDegree(context: Context<ErrorPoint[]>, setup: Setup): Work<ErrorPoint[]> {
  return yield* degreeCurve(studyOf(context, setup, null));
}

/** The learning curve of a run that is trained anew at each size, or with no run of the exact solution. */
export function* errorBySize(
  context: Context<ErrorPoint[]>,
  { setup, request }: { setup: Setup; request: RunRequest | null },
): Work<ErrorPoint[]> {
  const { split } = planProblem(context.workspace.dataset, { ...setup.problem, trainingSize: null });
  return yield* learningCurve(studyOf(context, setup, request), split.train.length);
}

/** Its previews are the choices so far. */
export function suggestion(
  { workspace, preview }: Context<Suggestion>,
  problem: ProblemSettings,
): Work<Suggestion> {
  let latest: Suggestion;
  return suggestFeatures(workspace.dataset, problem, (soFar) => {
    if (!latest) preview(() => latest);
    latest = soFar;
  });
}

export function* workedStep(
  { workspace }: Context<WorkedStep>,
  { setup, run, epoch, weight }: RunParams & { epoch: number; weight: number },
): Work<WorkedStep> {
  const trace = yield* (yield* workspace.anyCacheFor(setup)).trace(run);
  if (!run.paused) yield* trace.train(epoch + 1);
  return yield* workStep(trace, epoch, weight);
}
