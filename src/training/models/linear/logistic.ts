import { asPart, immediately, share, type Work } from "../../../math/work";
import { logLoss } from "../../objectives/log-loss";
import type { ObjectiveSettings } from "../../objectives/objective";
import { objectivesOf } from "../../objectives/row-objective";
import { yesOrNo } from "../../targets/yes-or-no";
import type { Prepared, Task } from "../../task";
import { Curvature } from "./curvature";
import { linearModel } from "./linear-model";

const NOTES = {
  complete:
    "The classes can be separated: a boundary gets every training example right, so larger weights always lower the loss and there is no optimum. Add L2 to make one.",
  partial:
    "Some training examples can be separated from the other answer, as when a level has one answer only. Their weights would grow without end, so only the loss is exact. Add L2 to settle them.",
};

/** Logistic regression. */
export function* logisticTask(prepared: Prepared, settings: ObjectiveSettings): Work<Task> {
  const { problem } = prepared;
  const { nullity, ...solution } = yield* asPart(yesOrNo.solve(prepared, settings), 0, 0.9);
  const { weights, separation } = solution;
  const curvature = yield* asPart(Curvature.of(prepared, settings, yesOrNo, nullity), 0.9, 1);
  const { scales } = curvature;
  const predictor = { problem, model: linearModel(problem, scales.baseline), target: yesOrNo };
  const objectives = objectivesOf(problem, predictor.model, logLoss, settings);
  const loss = objectives.train.evaluate(weights);
  const note = separation && NOTES[separation];
  const reference = { ...predictor, ...solution, label: "Logistic optimum", loss, note };
  const parts = { ...prepared, ...predictor, ...objectives, settings, scales, curvature, reference };
  return separation === "complete"
    ? parts
    : { ...parts, best: share(immediately(() => ({ weights, loss }))) };
}
