import { onceEach } from "../../math/once";
import { withOutliersCapped } from "../../math/outliers";
import { difference, mean } from "../../math/vector";
import { timesMean } from "../objectives/objective";
import { outputsOf } from "../predict";
import type { Best, Task } from "../task";

/** A run is as good as converged within this share of the lowest loss. */
export const CLOSE = 0.01;

/** How far above the lowest loss still counts as having reached it. */
export const toleranceOf = (task: Task, best: Best): number => tolerances(task)(best);

const tolerances = onceEach((task: Task) => onceEach((best: Best) => findTolerance(task, best)));

function findTolerance(task: Task, best: Best): number {
  const { settings, scales, problem } = task;
  const loss = task.loss.each;
  if (settings.loss === "log" || !loss) return CLOSE * best.loss;
  const times = timesMean(settings.reduction, scales.examples);
  const lossAt = (residual: number): number => times * loss.value(residual, 0);
  // Where the fit is perfect but for rounding, a share of the lowest loss would be nothing at all.
  const spread = scales.targetSpread || scales.targetSize;
  const rounding = lossAt(1e-14 * scales.targetSize + 1e-9 * spread);
  if (best.loss <= rounding) return Math.max(rounding, 1e-10 * lossAt(spread));
  if (settings.loss === "squared") return CLOSE * best.loss;

  // An outlier adds the same to every fit's loss, and a share of that would hide a poor fit to all the rest.
  const { x, y } = problem.sets.train;
  const ordinary = withOutliersCapped(difference(outputsOf(task.model, x, best.weights), y));
  const ordinaryLoss = mean(ordinary.map(lossAt)) + task.penalty.value(best.weights);
  return Math.max(rounding, CLOSE * Math.min(best.loss, ordinaryLoss));
}
