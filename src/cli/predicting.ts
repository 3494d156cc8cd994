import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import { outlookRecords } from "../export/predictions";
import { finish } from "../math/work";
import { outlookOf } from "../training/outlook/outlook";
import { type Predictor, predict } from "../training/predict";
import type { Task } from "../training/task";

/** `predictions`, where there is a test set. */
export function testPredictions(predictor: Predictor, weights: Float64Array): { predictions?: number[] } {
  const { test } = predictor.problem.sets;
  return test ? { predictions: Array.from(predict(predictor, test.x, weights)) } : {};
}

/** The outlook, if it was asked for, and its notes. Whoever gives a test file wants predictions, so one that cannot have any is refused. */
export function lookAhead(
  dataset: Dataset,
  { problem, settings }: Task,
  steps?: number,
): { outlook?: object[]; notes: string[] } {
  if (dataset.testTable && problem.test?.obstacle) throw new InputError(problem.test.obstacle);
  if (!steps) return { notes: [] };
  const outlook = finish(outlookOf(dataset, problem, settings, steps));
  return { outlook: outlookRecords(dataset, outlook), notes: outlook.notes };
}
