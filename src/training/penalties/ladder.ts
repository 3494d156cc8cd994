import { range } from "d3-array";
import { meanProduct } from "../../math/moments";
import { magnitude, square } from "../../math/portable";
import { firstInput } from "../../problem/problem";
import { targetOf } from "../create-task";
import { descriptorOf } from "../models/descriptor";
import type { ModelSettings } from "../models/model";
import { lossOf } from "../objectives/losses";
import { type ObjectiveSettings, type PenaltyName, timesMean } from "../objectives/objective";
import type { Prepared } from "../task";

const DIGITS = [5, 3, 2, 1];
export const RUNGS_PER_DECADE = DIGITS.length;

/** How many powers of ten a penalty is tried over, where the features are of one size. */
const DECADES = { l1: 6, l2: 8 };
/** And how many more at most, where they are not. */
const MOST_ADDED = 8;

/** Round values of a penalty, falling from one that flattens the model to one too small to matter: 1, 0.5, 0.3, 0.2, 0.1… */
export function ladderOf(
  prepared: Prepared,
  objective: ObjectiveSettings,
  model: ModelSettings,
  name: PenaltyName,
): number[] {
  const { problem, moments } = prepared;
  const { intercept } = problem.settings;
  const target = targetOf(problem);
  const sizes = range(firstInput(problem.settings), problem.sets.train.x.width)
    .map((j) => Math.sqrt(meanProduct(moments.train, j, j, intercept)))
    .filter((size) => size > 0);
  const [smallest, largest] = sizes.length > 0 ? [Math.min(...sizes), Math.max(...sizes)] : [1, 1];
  // With every weight at 0: a typical residual, and the loss's slope there.
  const residual = objective.loss === "log" ? 1 : target.outputSizes(problem, objective).targetSpread || 1;
  const slope = objective.loss === "log" ? 0.5 : lossOf(objective).slope(residual, 0);
  // A network's weights are of a size near 1, whatever the target's.
  const flattening = !descriptorOf(model).isLinear
    ? slope * residual
    : name === "l1"
      ? slope * largest
      : (10 * square(largest) * slope) / residual;
  const top = Math.min(99, magnitude(timesMean(objective.reduction, moments.train.count) * flattening) + 1);
  const unevenness = magnitude(largest / smallest) * (name === "l1" ? 1 : 2);
  const decades = range(1, DECADES[name] + Math.min(MOST_ADDED, unevenness) + 1);
  return [`1e${top}`, ...decades.flatMap((down) => DIGITS.map((digit) => `${digit}e${top - down}`))].map(
    Number,
  );
}
