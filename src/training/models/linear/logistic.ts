import { asPart, immediately, share, type Work } from "../../../math/work";
import type { ObjectiveSettings } from "../../objectives/objective";
import { objectivesOf } from "../../objectives/row-objective";
import type { LabelledTarget } from "../../targets/labelled";
import type { Prepared, Task } from "../../task";
import { Curvature } from "./curvature";
import { linearModel } from "./linear-model";

const SEPARABLE =
  "The classes can be separated: a boundary gets every training example right, so larger weights always lower the loss and there is no optimum. Add L2 to make one.";
const PARTLY_SEPARABLE =
  "Some training examples can be separated from the other answers, as when one class lies apart or a level has one answer only. Their weights would grow without end, so only the loss is exact. Add L2 to settle them.";

export const separationNote = ({ reference }: Task): string | null =>
  reference ? (reference.isPartial ? PARTLY_SEPARABLE : null) : SEPARABLE;

/** Logistic regression or, among several classes, softmax regression. */
export function* logisticTask(
  prepared: Prepared,
  settings: ObjectiveSettings,
  target: LabelledTarget,
): Work<Task> {
  const { problem } = prepared;
  const { nullity, weights, conditioning, separation } = yield* asPart(
    target.solve(prepared, settings),
    0,
    0.9,
  );
  const curvature = yield* asPart(Curvature.of(prepared, settings, target, nullity), 0.9, 1);
  const { scales } = curvature;
  const predictor = { problem, model: linearModel(problem, scales.baseline), target };
  const objectives = objectivesOf(problem, predictor.model, target.loss, settings);
  const parts = { ...prepared, ...predictor, ...objectives, settings, scales, curvature };
  if (separation === "complete") return { ...parts, reference: null };
  const best = { weights, loss: objectives.train.evaluate(weights) };
  const reference = { ...predictor, ...best, conditioning, isPartial: separation === "partial" };
  return { ...parts, reference, best: share(immediately(() => best)) };
}
