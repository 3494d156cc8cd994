import { onceEach } from "../../math/once";
import { indicesWhere } from "../../math/vector";
import { judgedSet, score, scoreNaive } from "../../problem/model";
import type { Problem, SetName } from "../../problem/problem";
import { timesMean } from "../objectives/objective";
import { outputsOf } from "../predict";
import type { Task } from "../task";

/** Fewer held-out examples than this favour one model or another by luck, and settle nothing. */
export const FEWEST_TO_JUDGE = 20;

/** The held-out set if it has enough answers, or else the training set. */
export function setToJudge(problem: Problem): SetName {
  const [heldOut, { y }] = judgedSet(problem);
  return indicesWhere(y.length, (k) => !Number.isNaN(y[k])).length >= FEWEST_TO_JUDGE ? heldOut : "train";
}

export const setInWords = (set: SetName): string => (set === "train" ? "training" : set);

const naiveScores = onceEach(scoreNaive);

export const naiveRmse = (problem: Problem, set: SetName): number => naiveScores(problem)[set]?.rmse ?? NaN;

/** A quadratic gives the RMSE without a pass over the rows. NaN for a set that does not exist. */
export function rmseOn(task: Task, set: SetName, weights: Float64Array): number {
  const { problem, settings, moments, train, validation, penalty } = task;
  const examples = problem.sets[set];
  if (!examples) return NaN;
  if (!task.quadratic || set === "test")
    return score(outputsOf(task.model, examples.x, weights), examples.y)?.rmse ?? NaN;
  const loss =
    set === "validation" && validation
      ? validation.evaluate(weights)
      : train.evaluate(weights) - penalty.value(weights);
  return Math.sqrt(Math.max(0, loss) / timesMean(settings.reduction, moments.train.count));
}
