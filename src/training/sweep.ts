import { ascending } from "d3-array";
import { roundTo } from "../math/format";
import { fractionalPower } from "../math/portable";
import { logSpace } from "../math/vector";
import type { Work } from "../math/work";
import { finishOf } from "./arrival";
import { traitsOf } from "./optimizers";
import { type RunRequest, totalEpochs, withAutoRate } from "./run-settings";
import { suitedRate } from "./suited-rate";
import { type AnyTask, limitOf } from "./task";
import { TaskDescent } from "./task-descent";

/** How a run does at one rate. */
export interface RateTrial {
  rate: number;
  /** The final training loss; Infinity if the run diverged. */
  loss: number;
  /** The epoch from which it stays over the finish line; Infinity if it does not. */
  arrival: number;
  /** Its losses from then on, added up. */
  lossAfterArrival: number;
  /** Above the stability limit. Such a rate may lead for a while, but is bound to diverge. */
  isUnstable: boolean;
}

/** The sound trials, best first: by arrival, and where there is none by final loss. */
export const ranked = (trials: RateTrial[]): RateTrial[] =>
  trials
    .filter(({ loss, isUnstable }) => loss < Infinity && !isUnstable)
    .sort(
      (a, b) =>
        ascending(a.arrival, b.arrival) ||
        a.lossAfterArrival - b.lossAfterArrival ||
        a.loss - b.loss ||
        a.rate - b.rate,
    );

export type Outcome = Pick<RateTrial, "rate" | "loss" | "arrival">;

/** The best trial, if it beats the run's own rate: it arrives sooner or, where neither arrives, ends lower. */
export function betterThan(own: Outcome, trials: RateTrial[]): RateTrial | undefined {
  const best = ranked(trials).at(0);
  if (!best || best.rate === own.rate) return undefined;
  const isBetter = best.arrival < own.arrival || (own.arrival === Infinity && best.loss < own.loss);
  return isBetter ? best : undefined;
}

export const SWEEP_POINTS = 25;

/** A logarithmic grid from far too slow to well past the best. */
export function sweepRates(task: AnyTask, run: RunRequest): number[] {
  const limit = limitOf(task, run);
  const suited = suitedRate(run, task.scales);
  const { adaptive } = traitsOf(run);
  // With a known limit, the last point but one lies just below it.
  const top = 0.98 * fractionalPower(1e4, 1 / (SWEEP_POINTS - 1));
  const [low, high] = limit
    ? [1e-4 * top * limit, top * limit]
    : [suited / 1e3, suited * (adaptive ? 1e4 : 1e3)];
  return logSpace(low, high, SWEEP_POINTS).map((rate) => roundTo(rate, 3));
}

/** Trains the run with `rate` for "auto". Once it cannot arrive by `deadline`, it is given up as if it had diverged. */
export function* tryRate(task: AnyTask, run: RunRequest, rate: number, deadline = Infinity): Work<RateTrial> {
  const line = (yield* finishOf(task))?.line ?? -Infinity;
  const descent = new TaskDescent(task, withAutoRate(run, rate));
  let arrival = Infinity;
  let lossAfterArrival = 0;
  const watch = (): void => {
    const isOver = descent.loss <= line;
    arrival = isOver ? Math.min(arrival, descent.epoch) : Infinity;
    lossAfterArrival = isOver ? lossAfterArrival + descent.loss : 0;
    if (!isOver && descent.epoch >= deadline) descent.diverged = true;
  };
  watch();
  yield* descent.until(totalEpochs(run.stages), watch);
  const isUnstable = rate > (limitOf(task, run) ?? Infinity);
  const loss = descent.diverged ? Infinity : descent.loss;
  return { rate, loss, arrival: isUnstable ? Infinity : arrival, lossAfterArrival, isUnstable };
}
