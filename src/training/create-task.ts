import type { Work } from "../math/work";
import type { Labels, Problem } from "../problem/problem";
import { logisticTask } from "./models/linear/logistic";
import { regressionTask } from "./models/linear/regression";
import { LINEAR, type ModelSettings } from "./models/model";
import { networkTask } from "./models/network/network-task";
import type { ObjectiveSettings } from "./objectives/objective";
import { type LabelledTarget, whichOne, yesOrNo } from "./targets/labelled";
import { quantityOf } from "./targets/logarithm";
import { effectiveObjective, type Target } from "./targets/target";
import type { Prepared, Task } from "./task";

// The one place in training that asks which kind of model or target it has.

const labelledBy = ({ outputs }: Labels): LabelledTarget => (outputs > 1 ? whichOne(outputs) : yesOrNo);

export const targetOf = (problem: Problem): Target =>
  problem.labels ? labelledBy(problem.labels) : quantityOf(problem);

export function* createTask(
  prepared: Prepared,
  objective: ObjectiveSettings,
  model: ModelSettings = LINEAR,
): Work<Task> {
  const { labels, settings } = prepared.problem;
  const used = effectiveObjective(settings, objective);
  const linear = yield* labels
    ? logisticTask(prepared, used, labelledBy(labels))
    : regressionTask(prepared, used);
  switch (model.kind) {
    case "linear":
      return linear;
    case "network":
      return networkTask(linear, model);
  }
}
