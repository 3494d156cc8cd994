import type { Work } from "../math/work";
import { regressionTask } from "./models/linear/regression";
import { LINEAR, type ModelSettings } from "./models/model";
import type { ObjectiveSettings } from "./objectives/objective";
import type { Prepared, Task } from "./task";

export function createTask(
  prepared: Prepared,
  objective: ObjectiveSettings,
  _model: ModelSettings = LINEAR,
): Work<Task> {
  return regressionTask(prepared, objective);
}
