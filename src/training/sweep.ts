import { least } from "d3-array";
import { roundDown, roundTo } from "../math/format";
import { fractionalPower } from "../math/portable";
import { logSpace, rootMeanSquare } from "../math/vector";
import { asPart, type Work } from "../math/work";
import { Descent } from "./descent";
import type { ObjectiveSettings } from "./objectives/objective";
import { traitsOf } from "./optimizers";
import { type RunRequest, type RunSettings, totalEpochs, updatesPerEpoch } from "./run-settings";
import { withTunedRate } from "./schedule";
import { suitedRate } from "./suited-rate";
import { limitOf, type Task } from "./task";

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

const withRate = (run: RunRequest, rate: number): RunSettings => ({
  ...run,
  stages: withTunedRate(run.stages, rate),
});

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

/** Roughly the multiply-adds in a run's sweep, on a design matrix of this size. */
export function sweepCost(
  run: RunRequest,
  { loss }: ObjectiveSettings,
  height: number,
  width: number,
): number {
  const readsRows = loss !== "squared" || updatesPerEpoch(run, height) > 1;
  const perWeight = readsRows ? 2 * height : traitsOf(run).anyAxes ? 10 : width / 2;
  return SWEEP_POINTS * totalEpochs(run.stages) * perWeight * width;
}

export function* tryRate(task: Task, run: RunRequest, rate: number): Work<Trial> {
  const descent = new Descent(task, withRate(run, rate));
  yield* descent.until(totalEpochs(run.stages));
  const isUnstable = rate > (limitOf(task, run) ?? Infinity);
  return { rate, loss: descent.diverged ? Infinity : descent.loss, isUnstable };
}

/** Gives the run's "auto" stages the rate that ends at the lowest training loss. */
export function* tune(task: Task, run: RunRequest): Work<RunSettings> {
  if (run.stages.every(({ rate }) => rate !== "auto")) return withRate(run, NaN);
  // Just past the limit a run diverges too slowly for a short trial to show it.
  const ceiling = roundDown(0.9999 * (limitOf(task, run) ?? Number.MAX_VALUE / 10), 4);
  const trials: Trial[] = [];
  function* attempt(rates: number[], from: number, to: number): Work<void> {
    for (const [k, wanted] of rates.entries()) {
      const rate = Math.min(ceiling, roundTo(wanted, 4));
      if (trials.some((trial) => trial.rate === rate)) continue;
      const at = (done: number): number => from + ((to - from) * done) / rates.length;
      trials.push(yield* asPart(tryRate(task, run, rate), at(k), at(k + 1)));
    }
    trials.sort((a, b) => a.rate - b.rate);
  }
  const best = (): Trial => bestTrial(trials) ?? trials[0];

  // Stored work holds "auto" and not the rate, so the search must not move with what is taken for an outlier.
  const targetSize = rootMeanSquare(task.problem.sets.train.y);
  yield* attempt(sweepRates(task, run, { ...task.scales, targetSize }), 0, 0.3);
  // The best rate may lie beyond either end of the grid.
  for (let widened = 0; widened < 8; widened++) {
    const { rate } = best();
    const outwards = best() === trials[0] ? 0.1 : best() === trials.at(-1) && rate < ceiling ? 10 : 1;
    if (outwards === 1) break;
    yield* attempt(logSpace(rate, rate * outwards * outwards, 5), 0.3, 0.3);
  }
  // Where the final loss jumps about from rate to rate, the best may hide beside a runner-up.
  for (const [round, leaders] of [4, 2, 1].entries()) {
    const ranked = trials.filter(({ loss }) => loss < Infinity).sort((a, b) => a.loss - b.loss);
    const between = ranked.slice(0, leaders).flatMap((leader) => {
      const neighbours = [-1, 1].map((side) => trials[trials.indexOf(leader) + side] ?? leader);
      return neighbours.flatMap(({ rate }) => logSpace(leader.rate, rate, 6).slice(1, -1));
    });
    yield* attempt(between, [0.3, 0.65, 0.9][round], [0.65, 0.9, 1][round]);
  }
  return withRate(run, best().rate);
}
