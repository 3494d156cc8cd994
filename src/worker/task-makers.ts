import type { TaskMakers } from "../training/create-task";
import { regressionTask } from "../training/models/linear/regression";
import { LINEAR } from "../training/models/model";
import { quantity } from "../training/targets/quantity";
import { effectiveObjective } from "../training/targets/target";

// Linear regression is all that the first screen downloads. The other models come when a request first names one.

function expectRegression(setup: object): void {
  if (goesBeyondRegression(setup)) throw new Error("Only linear regression is loaded.");
}

export const makers: TaskMakers = {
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

/** Whether there is a yes-or-no problem, or a model that is not linear, anywhere within a job's parameters. */
function goesBeyondRegression(value: unknown): boolean {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return false;
  const { positive = null, model } = value as { positive?: unknown; model?: { kind?: string } | null };
  return (
    positive !== null ||
    (model?.kind ?? "linear") !== "linear" ||
    Object.values(value).some(goesBeyondRegression)
  );
}

export async function loadEveryModel(): Promise<void> {
  const { createTask, targetOf } = await import("../training/create-task");
  Object.assign(makers, { createTask, targetOf });
}

export async function loadModelsFor(parameters: unknown): Promise<void> {
  if (goesBeyondRegression(parameters)) await loadEveryModel();
}
