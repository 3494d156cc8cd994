import { thresholdOf } from "../experiment/choices";
import { requestOf, type Setup, setupOf } from "../experiment/schema";
import type { Summary } from "../worker/file-jobs";
import type { Overview } from "../worker/jobs/problem-jobs";
import type { JobName, ParamsOf, ResultOf } from "../worker/protocol";
import type { Facts, RunFacts, Scene, Step, Studies } from "./lesson";
import { ownRuns } from "./scene";

/** A dataset, and the worker that has it. */
export interface DataWorker {
  summary: Summary | null;
  job<Name extends JobName>(job: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>>;
}

/** A surface has only an outline. `SurfaceLesson` keeps its steps from reading the rest. */
export const overviewOf = (worker: DataWorker, setup: Setup): Promise<Overview> =>
  worker.job(setup.surface ? "outline" : "overview", setup) as Promise<Overview>;

const STUDIES: {
  [Name in keyof Studies]: (worker: DataWorker, now: Scene, setup: Scene) => Promise<Studies[Name]>;
} = {
  examples: (worker, { experiment, view }) =>
    worker.job("examples", { problem: experiment.problem, set: view.display.set }),
  outlook: (worker, { experiment, view }) =>
    worker.job("outlook", { setup: setupOf(experiment), steps: view.display.outlookSteps }),
  async comparison(worker, now, setup) {
    const [was, is] = [setup, now].map(({ experiment }) => ({
      setup: setupOf(experiment),
      run: null,
      epoch: null,
    }));
    return (await worker.job("pinComparisons", [[was, is]])).comparisons[0];
  },
};

/** These are the stage's own jobs, so the worker trains nothing twice. `setup` is what the step began with. */
export async function gatherFacts(worker: DataWorker, step: Step, now: Scene, setup: Scene): Promise<Facts> {
  const { experiment, view } = now;
  const shared = { setup: setupOf(experiment), zoom: null, epoch: view.cursor, set: view.display.set };
  const inOrder = ownRuns(now, setup).toSorted((a, b) => a.id - b.id);
  const [overview, runs, studies] = await Promise.all([
    overviewOf(worker, shared.setup),
    Promise.all(
      inOrder.map(async (run): Promise<RunFacts> => {
        const params = { ...shared, run: { id: run.id, request: requestOf(run), paused: false } };
        return {
          ...run,
          curve: await worker.job("curve", params),
          snapshot: await worker.job("snapshot", params),
        };
      }),
    ),
    Promise.all((step.studies ?? []).map(async (name) => [name, await STUDIES[name](worker, now, setup)])),
  ]);
  const timeStep = worker.summary?.clock?.step ?? null;
  return {
    ...overview,
    ...view,
    ...Object.fromEntries(studies),
    problem: experiment.problem,
    threshold: thresholdOf(experiment),
    runs,
    timeStep,
  };
}
