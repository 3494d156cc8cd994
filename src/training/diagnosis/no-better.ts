import { formatNumber } from "../../math/format";
import { multiply } from "../../math/matrix";
import { onceEach } from "../../math/once";
import { finish } from "../../math/work";
import { judgedSet, score } from "../../problem/model";
import type { Problem } from "../../problem/problem";
import { timesMean } from "../objectives/objective";
import type { Task } from "../task";
import type { Diagnosis, Remedy } from "./diagnosis";
import type { Evidence } from "./evidence";

const naiveRmse = onceEach((problem: Problem) => {
  const { naive, y } = judgedSet(problem)[1];
  return score(naive, y)?.rmse ?? Infinity;
});

/** A squared loss gives the RMSE without a pass over the rows. */
function judgedRmse(
  { problem, settings, moments, train, validation, penalty }: Task,
  weights: Float64Array,
): number {
  const [set, { x, y }] = judgedSet(problem);
  if (settings.loss !== "squared" || set === "test") return score(multiply(x, weights), y)?.rmse ?? 0;
  const loss = validation?.evaluate(weights) ?? Math.max(0, train.evaluate(weights) - penalty.value(weights));
  return Math.sqrt(loss / timesMean(settings.reduction, moments.train.count));
}

/** Only for a run that more training would not rescue: it has converged, or the optimum is no better. */
export function noBetter({ task, weights, best, gap, tolerance }: Evidence): Diagnosis | null {
  const { problem, settings } = task;
  const [set] = judgedSet(problem);
  const guess = naiveRmse(problem);
  const rmseOf = (candidate: Float64Array): number => judgedRmse(task, candidate);
  const rmse = rmseOf(weights);
  const beats = (value: number): boolean => value < 0.995 * guess;
  // A guess that is never wrong cannot be beaten, and leaves nothing to improve.
  if (guess === 0 || beats(rmse) || (gap > tolerance && beats(rmseOf(best.weights)))) return null;

  const { forecast, features, target, intercept } = problem.settings;
  // L2 is to blame for a poor fit only if the fit without it is good.
  const remedy: Remedy =
    forecast && !features.includes(target)
      ? { label: `Add past ${target}`, problem: { features: [...features, target] } }
      : !intercept
        ? { label: "Add an intercept", problem: { intercept: true } }
        : settings.l2 > 0 && beats(rmseOf(finish(task.unpenalised()).weights))
          ? { label: "Remove L2", objective: { l2: 0 } }
          : { label: "Suggest features", suggest: true };
  const rival = forecast ? "repeating the last value" : "guessing the mean";
  const name = set === "train" ? "training" : set;
  return {
    verdict: "no-better",
    sentence: `No better than the naive guess: ${name} RMSE is ${formatNumber(rmse, 3)}, against ${formatNumber(guess, 3)} for ${rival}.`,
    remedy,
  };
}
