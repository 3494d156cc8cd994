import type { Work } from "../math/work";
import type { Problem } from "../problem/problem";
import { logisticTask } from "./models/linear/logistic";
import { regressionTask } from "./models/linear/regression";
import { LINEAR, type ModelSettings } from "./models/model";
import { networkTask } from "./models/network/network-task";
import type { ObjectiveSettings } from "./objectives/objective";
import { quantityOf } from "./targets/logarithm";
import { effectiveObjective, type Target } from "./targets/target";
import { yesOrNo } from "./targets/yes-or-no";
import type { Prepared, Task } from "./task";

// The one place in training that asks which kind of model or target it has.

export const targetOf = (problem: Problem): Target => (problem.labels ? yesOrNo : quantityOf(problem));

export function* createTask(
  prepared: Prepared,
  objective: ObjectiveSettings,
  model: ModelSettings = LINEAR,
): Work<Task> {
  const { labels, settings } = prepared.problem;
  const linear = yield* (labels ? logisticTask : regressionTask)(
    prepared,
    effectiveObjective(settings, objective),
  );
  switch (model.kind) {
    case "linear":
      return linear;
    case "network":
      return networkTask(linear, model);
  }
}
