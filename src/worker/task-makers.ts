import { immediately } from "../math/work";
import type { TaskMakers } from "../training/create-task";
import { regressionTask } from "../training/models/linear/regression";
import { LINEAR } from "../training/models/model";
import { withAutoRate } from "../training/run-settings";
import { quantity } from "../training/targets/quantity";
import { effectiveObjective } from "../training/targets/target";
import type { tune } from "../training/tune";

// Linear regression at given rates is all that the first screen downloads. Other models, and tuning, come when a
// request first needs one.

function expectLoaded(setup: object): void {
  if (needsMore(setup)) throw new Error("Only linear regression at given rates is loaded.");
}

export const makers: TaskMakers & { tune: typeof tune } = {
  tune(_task, run) {
    expectLoaded(run);
    return immediately(() => withAutoRate(run, NaN));
  },
  createTask(prepared, objective, model = LINEAR) {
    const { settings } = prepared.problem;
    expectLoaded({ settings, model });
    return regressionTask(prepared, effectiveObjective(settings, objective));
  },
  targetOf({ settings }) {
    expectLoaded(settings);
    return quantity;
  },
};

/** Whether there is a yes-or-no problem, a model that is not linear or a rate to tune, anywhere within a job's parameters. */
function needsMore(value: unknown): boolean {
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
    Object.values(value).some(needsMore)
  );
}

export async function loadEveryModel(): Promise<void> {
  const [{ createTask, targetOf }, { tune }] = await Promise.all([
    import("../training/create-task"),
    import("../training/tune"),
  ]);
  Object.assign(makers, { createTask, targetOf, tune });
}

export async function loadModelsFor(parameters: unknown): Promise<void> {
  if (needsMore(parameters)) await loadEveryModel();
}
