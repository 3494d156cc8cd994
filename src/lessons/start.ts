import { DEFAULTS, type Experiment, setupOf } from "../experiment/schema";
import { usualForecast } from "../problem/proposing/propose";
import { type DataWorker, overviewOf } from "./facts";
import type { Lesson, StepContext } from "./lesson";

/** What a lesson's steps on one dataset are set up from. */
export interface Start {
  experiment: Experiment;
  context: StepContext;
}

/** Of a forecast that the user has set up, the question and the split are kept. The inputs start afresh. */
async function startingProblem(
  worker: DataWorker,
  data: Lesson["data"],
  { problem }: Experiment,
): Promise<Experiment["problem"]> {
  if (data === "course") return (await worker.job("proposal", DEFAULTS.problem)).problem;
  if (data !== "forecast" || !worker.summary) return problem;
  const { target, forecast, missing, leaveOut, treatAsMissing, holdout, seed } = problem;
  const usual = usualForecast(worker.summary.rowCount, worker.summary.test?.steps);
  const proposal = await worker.job("proposal", {
    ...DEFAULTS.problem,
    target,
    positive: null,
    classes: false,
    forecast: { ...usual, horizon: forecast?.horizon ?? usual.horizon },
    missing,
    leaveOut,
    treatAsMissing,
    holdout: holdout || undefined,
    seed,
  });
  return proposal.problem;
}

/** `given` are the settings that the data came with. */
export async function startOn(worker: DataWorker, data: Lesson["data"], given: Experiment): Promise<Start> {
  const { objective, model } = DEFAULTS;
  const problem = await startingProblem(worker, data, given);
  const experiment = { read: given.read, surface: given.surface, problem, objective, model, runs: [] };
  const { limit, scales } = await overviewOf(worker, setupOf(experiment));
  return { experiment, context: { problem, limit, scales } };
}
