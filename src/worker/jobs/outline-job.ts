import type { TaskOutline } from "../../experiment/adapt-runs";
import type { Setup } from "../../experiment/schema";
import type { Work } from "../../math/work";
import { isSurface, stabilityLimit } from "../../training/task";
import type { Context } from "../workspace";

/** What the runs' controls need to know of a task, with data or without. */
export interface Outline extends TaskOutline {
  limit: number | null;
  weightNames: string[];
  hasBest: boolean;
}

export function* outline({ workspace }: Context<Outline>, setup: Setup): Work<Outline> {
  const { task } = yield* workspace.anyCacheFor(setup);
  const shared = { setup, scales: task.scales, limit: stabilityLimit(task), hasBest: !!task.best };
  return isSurface(task)
    ? { ...shared, inputs: [], weightNames: ["x", "y"] }
    : { ...shared, inputs: task.problem.inputs, weightNames: task.model.weightNames() };
}
