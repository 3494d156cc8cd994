import type { Setup } from "../../experiment/schema";
import { asPart, type Work } from "../../math/work";
import type { ProblemSettings } from "../../problem/problem";
import type { ObjectiveSettings } from "../../training/objectives/objective";
import type { RunRequest } from "../../training/run-settings";
import { type RidgePoint, ridgePath } from "../../training/studies/ridge-path";
import { type Suggestion, suggestFeatures } from "../../training/studies/suggest";
import { type WorkedStep, workStep } from "../../training/studies/worked-step";
import { sweepRates, type Trial } from "../../training/sweep";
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
  return yield* ridgePath(yield* workspace.prepared(problem), reduction, points);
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
