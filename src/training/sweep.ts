import { least } from "d3-array";
import { roundTo } from "../math/format";
import { fractionalPower } from "../math/portable";
import { logSpace } from "../math/vector";
import type { Work } from "../math/work";
import { traitsOf } from "./optimizers";
import { type RunRequest, totalEpochs, withAutoRate } from "./run-settings";
import { suitedRate } from "./suited-rate";
import { limitOf, type Task } from "./task";
import { TaskDescent } from "./task-descent";

export interface Trial {
  rate: number;
  /** The final training loss; Infinity if the run diverged. */
  loss: number;
  /** Above the stability limit. Such a rate may lead for a while, but is bound to diverge. */
  isUnstable: boolean;
}

/** The trial to recommend, if any is sound. */
export const bestTrial = (trials: Trial[]): Trial | undefined =>
  least(
    trials.filter(({ loss, isUnstable }) => loss < Infinity && !isUnstable),
    ({ loss }) => loss,
  );

export const SWEEP_POINTS = 25;

/** A logarithmic grid from far too slow to well past the best. */
export function sweepRates(task: Task, run: RunRequest, scales = task.scales): number[] {
  const limit = limitOf(task, run);
  const suited = suitedRate(run, scales);
  const { adaptive } = traitsOf(run);
  // With a known limit, the last point but one lies just below it.
  const top = 0.98 * fractionalPower(1e4, 1 / (SWEEP_POINTS - 1));
  const [low, high] = limit
    ? [1e-4 * top * limit, top * limit]
    : [suited / 1e3, suited * (adaptive ? 1e4 : 1e3)];
  return logSpace(low, high, SWEEP_POINTS).map((rate) => roundTo(rate, 3));
}

export function* tryRate(task: Task, run: RunRequest, rate: number): Work<Trial> {
  const descent = new TaskDescent(task, withAutoRate(run, rate));
  yield* descent.until(totalEpochs(run.stages));
  const isUnstable = rate > (limitOf(task, run) ?? Infinity);
  return { rate, loss: descent.diverged ? Infinity : descent.loss, isUnstable };
}
