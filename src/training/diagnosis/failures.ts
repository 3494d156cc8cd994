import { minIndex } from "d3-array";
import { counted, formatCount, formatNumber, formatPercent, roundDown } from "../../math/format";
import { multiply } from "../../math/matrix";
import { onceEach } from "../../math/once";
import { difference, mean, meanSquare } from "../../math/vector";
import { finish } from "../../math/work";
import { judgedSet, score } from "../../problem/model";
import type { Problem } from "../../problem/problem";
import { timesMean } from "../objectives/objective";
import { stagesUpTo } from "../schedule";
import { solverFor, type Task } from "../task";
import type { Diagnosis, Remedy } from "./diagnosis";
import type { Evidence } from "./evidence";

// Verdicts on a run that went somewhere bad.

/** Overfitting means a validation loss at least this much above its own lowest. */
const OVERFIT = 0.05;

export function diverged(evidence: Evidence): Diagnosis | null {
  const { trace, task, limit, suited, rises, loss, lastRate, isAdaptive, isMiniBatch } = evidence;
  const { run, epoch, losses } = trace;
  const stopped = trace.status === "diverged";
  const pastLimit = limit !== null && lastRate > limit && epoch > 0;
  // The other losses have bounded slopes, so too high a rate only makes them bounce.
  const swelling =
    isMiniBatch && task.settings.loss === "squared" && !isAdaptive && loss > 10 * losses[0] && rises > 0;
  if (!stopped && !pastLimit && !swelling) return null;

  const rate = Math.max(...stagesUpTo(run.stages, Math.max(1, epoch)).map((stage) => stage.rate));
  const culprit = pastLimit ? lastRate : rate;
  const unfinished = swelling || loss > losses[epoch - 1] ? "Diverging" : "Bound to diverge";
  const opening = stopped ? `Diverged at epoch ${formatCount(epoch)}` : unfinished;
  if (epoch === 0) {
    const remedy = { label: "Start from 0", run: { init: 0 } };
    return {
      verdict: "diverged",
      sentence: "The starting weights are too large for their loss to be computed.",
      remedy,
    };
  }
  const safe = limit === null ? Math.min(suited, roundDown(culprit / 3, 1)) : suited;
  const stages = run.stages.map((stage) => (stage.rate > (limit ?? safe) ? { ...stage, rate: safe } : stage));
  const ratio = culprit / (limit ?? safe);
  const times = formatNumber(ratio, ratio < 1.1 ? 4 : 2);
  const cause =
    limit === null
      ? `the rate is ${times} times one that suits ${isMiniBatch ? "batches of this size" : "this data"} (${formatNumber(safe)})`
      : `the rate is ${times} times the most this data allows (${formatNumber(limit, 3)})`;
  const remedy = { label: `Use rate ${formatNumber(safe)}`, run: { stages } };
  return { verdict: "diverged", sentence: `${opening}: ${cause}.`, remedy };
}

export function overfitting({ trace, task, loss, weights }: Evidence): Diagnosis | null {
  const { marks, losses, latest, run } = trace;
  // A bouncing run has lucky epochs too, so a mark counts for no more than the two after it.
  const level = (k: number): number => Math.max(...marks.slice(k, k + 3).map(({ validation }) => validation));
  const at = task.validation ? minIndex(marks, (_, k) => level(k)) : 0;
  if (at <= 0) return null;
  const lowest = marks[at + minIndex(marks.slice(at, at + 3), ({ validation }) => validation)];
  const late = marks.filter(({ epoch }) => epoch >= 0.75 * latest.epoch);
  const stayedWorse = late.every(({ validation }) => validation > (1 + OVERFIT) * level(at));
  const keptLearning = late.every(({ epoch }) => losses[epoch] < losses[lowest.epoch]);
  if (!stayedWorse || !keptLearning || latest.validation <= loss - task.penalty.value(weights)) return null;
  if (!isBeyondChance(task, trace.weightsOf(lowest), weights)) return null;
  const rise = formatPercent(latest.validation / lowest.validation - 1);
  const fall = formatPercent(1 - loss / losses[lowest.epoch]);
  return {
    verdict: "overfitting",
    sentence: `Overfitting: since epoch ${formatCount(lowest.epoch)}, validation loss has risen ${rise} while training loss fell ${fall}.`,
    remedy: {
      label: `Stop after ${counted(lowest.epoch, "epoch")}`,
      run: { stages: stagesUpTo(run.stages, lowest.epoch) },
    },
  };
}

/** Whether the validation examples' mean rise in loss is over two standard errors. A few favour any line by luck. */
function isBeyondChance({ problem, loss }: Task, before: Float64Array, after: Float64Array): boolean {
  const { x, y } = judgedSet(problem)[1];
  const [then, now] = [before, after].map((weights) =>
    multiply(x, weights).map((predicted, k) => loss.value(predicted - y[k])),
  );
  const rises = difference(now, then);
  const average = mean(rises);
  return average > 2 * Math.sqrt(meanSquare(rises.map((rise) => rise - average)) / (y.length - 1));
}

/** L2 is to blame for a poor fit only if the fit without it is good. */
const unpenalised = onceEach((task: Task) => finish(solverFor(task, 0, 1).solve(task.problem.sets.train.y)));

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
  const remedy: Remedy =
    forecast && !features.includes(target)
      ? { label: `Add past ${target}`, problem: { features: [...features, target] } }
      : !intercept
        ? { label: "Add an intercept", problem: { intercept: true } }
        : settings.l2 > 0 && beats(rmseOf(unpenalised(task)))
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
