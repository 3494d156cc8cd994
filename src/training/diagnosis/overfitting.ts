import { minIndex } from "d3-array";
import { formatCount, formatPercent } from "../../math/format";
import { difference, mean, meanSquare } from "../../math/vector";
import { judgedSet } from "../../problem/model";
import { outputsOf } from "../predict";
import type { Task } from "../task";
import type { Diagnosis } from "./diagnosis";
import type { Evidence } from "./evidence";
import { stopAfter } from "./remedies";

/** Overfitting means a validation loss at least this much above its own lowest. */
const OVERFIT = 0.05;

export function overfitting(evidence: Evidence): Diagnosis | null {
  const { trace, task, loss, weights } = evidence;
  const { marks, losses, latest } = trace;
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
    remedy: stopAfter(evidence, lowest.epoch),
  };
}

/** Whether the validation examples' mean rise in loss is over two standard errors. A few favour any line by luck. */
function isBeyondChance({ problem, model, loss }: Task, before: Float64Array, after: Float64Array): boolean {
  const { x, y } = judgedSet(problem)[1];
  const [then, now] = [before, after].map((weights) =>
    outputsOf(model, x, weights).map((output, k) => loss.value(output, y[k])),
  );
  const rises = difference(now, then);
  const average = mean(rises);
  return average > 2 * Math.sqrt(meanSquare(rises.map((rise) => rise - average)) / (y.length - 1));
}
