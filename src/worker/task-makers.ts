import { immediately } from "../math/work";
import type { TaskMakers } from "../training/create-task";
import { regressionTask } from "../training/models/linear/regression";
import { LINEAR } from "../training/models/model";
import { withTunedRate } from "../training/schedule";
import type { tune } from "../training/sweep";
import { quantity } from "../training/targets/quantity";
import { effectiveObjective } from "../training/targets/target";

// Linear regression at given rates is all that the first screen downloads. Other models, and tuning, come when a
// request first needs one.

function expectRegression(setup: object): void {
  if (goesBeyondRegression(setup)) throw new Error("Only linear regression is loaded.");
}

export const makers: TaskMakers & { tune: typeof tune } = {
  tune(_task, run) {
    expectRegression(run);
    return immediately(() => ({ ...run, stages: withTunedRate(run.stages, NaN) }));
  },
  createTask(prepared, objective, model = LINEAR) {
    const { settings } = prepared.problem;
    expectRegression({ settings, model });
    return regressionTask(prepared, effectiveObjective(settings, objective));
  },
  targetOf({ settings }) {
    expectRegression(settings);
    return quantity;
  },
};

/** Whether there is a yes-or-no problem, a model that is not linear or a rate to tune, anywhere within a job's parameters. */
function goesBeyondRegression(value: unknown): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  const {
    positive = null,
    model,
    rate,
  } = value as { rate?: unknown; positive?: unknown; model?: { kind?: string } | null };
  return (
    positive !== null ||
    rate === "auto" ||
    (model?.kind ?? "linear") !== "linear" ||
    Object.values(value).some(goesBeyondRegression)
  );
}

export async function loadEveryModel(): Promise<void> {
  const [{ createTask, targetOf }, { tune }] = await Promise.all([
    import("../training/create-task"),
    import("../training/sweep"),
  ]);
  Object.assign(makers, { createTask, targetOf, tune });
}

export async function loadModelsFor(parameters: unknown): Promise<void> {
  if (goesBeyondRegression(parameters)) await loadEveryModel();
}
