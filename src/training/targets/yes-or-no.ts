import { logit, sigmoid } from "../../math/exponential";
import { mean } from "../../math/vector";
import type { Scores } from "../../problem/model";
import { mapSets } from "../../problem/problem";
import { newtonOptimum } from "../models/linear/newton";
import { logLoss } from "../objectives/log-loss";
import { USUAL_THRESHOLD } from "../predict";
import type { Target } from "./target";

/** Log odds of this size are probabilities of 2% and 98%. */
const CONFIDENT = 4;

/** The mean of `measure` over the examples whose answer is known. */
function meanOver(actual: Float64Array, measure: (k: number) => number): number {
  let [sum, count] = [0, 0];
  for (let k = 0; k < actual.length; k++) {
    if (Number.isNaN(actual[k])) continue;
    sum += measure(k);
    count++;
  }
  return sum / count;
}

function scoreProbabilities(
  probabilities: Float64Array,
  actual: Float64Array,
  threshold = USUAL_THRESHOLD,
): Scores | null {
  const isRight = (k: number): boolean =>
    actual[k] ? probabilities[k] >= threshold : probabilities[k] < threshold;
  const accuracy = meanOver(actual, (k) => Number(isRight(k)));
  return Number.isNaN(accuracy) ? null : { accuracy };
}

/** An answer of 1 or 0. The model's output is the log odds of yes. */
export const yesOrNo: Target = {
  kind: "yes-or-no",
  metrics: [
    { key: "logLoss", label: "log loss" },
    { key: "accuracy", label: "accuracy", isShare: true },
  ],
  // The log loss curves by at most ¼, and the squared loss by 2.
  steepness: 1 / 8,
  predictions: (outputs) => outputs.map(sigmoid),
  scoreGuess: (guesses, actual) => scoreProbabilities(guesses, actual),
  scoreNaive: ({ sets }) => mapSets(sets, ({ naive, y }) => scoreProbabilities(naive, y)),
  outputScale: () => ({ centre: 0, spread: 1 }),
  solve: newtonOptimum,

  score(outputs, actual, threshold) {
    const scores = scoreProbabilities(outputs.map(sigmoid), actual, threshold);
    return scores && { ...scores, logLoss: meanOver(actual, (k) => logLoss.value(outputs[k], actual[k])) };
  },

  outputSizes: ({ sets, settings }) => ({
    baseline: settings.intercept ? logit(mean(sets.train.y)) : 0,
    targetSize: CONFIDENT,
    targetSpread: CONFIDENT,
  }),
};
