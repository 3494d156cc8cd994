import { maxIndex } from "d3-array";
import { traitsOf } from "../optimizers";
import { totalEpochs, updatesPerEpoch } from "../run-settings";
import { highestRate, rateAfter, stagesUpTo } from "../schedule";
import { isSurface, limitOf } from "../task";
import type { AnyTrace } from "../trace";
import type { Divergence } from "./diagnosis";

export const isMiniBatch = ({ run, task }: AnyTrace): boolean =>
  updatesPerEpoch(run, task.scales.examples) > 1;

/** Where the last quarter of the epochs begins. */
export const lateFrom = (epoch: number): number =>
  Math.max(Math.min(1, epoch), epoch - Math.max(6, Math.floor(epoch / 4)));

/** The share of the last quarter of the epochs up to `epoch` that raised the loss. */
export function lateRises(losses: Float64Array, epoch: number): number {
  const from = lateFrom(epoch);
  let rises = 0;
  for (let e = from + 1; e <= epoch; e++)
    if (losses[e] - losses[e - 1] > 1e-9 * Math.abs(losses[e - 1])) rises++;
  return rises / Math.max(1, epoch - from);
}

const isPastLimit = ({ run, task }: AnyTrace, epoch: number): boolean =>
  epoch > 0 && rateAfter(run.stages, epoch - 1) > (limitOf(task, run) ?? Infinity);

/** Surfaces and mini-batches have no known limit. The other losses have bounded slopes, so too high a rate only bounces. */
function isSwelling(trace: AnyTrace, epoch: number): boolean {
  const { task, run, losses } = trace;
  if (isSurface(task))
    return losses[epoch] > 10 * Math.max(task.highest, losses[0]) && lateRises(losses, epoch) === 1;
  const canSwell = isMiniBatch(trace) && task.settings.loss === "squared" && !traitsOf(run).adaptive;
  return canSwell && losses[epoch] > 10 * losses[0] && lateRises(losses, epoch) > 0;
}

/** Whether a run is on its way to diverging at an epoch that it has reached. */
export const isDiverging = (trace: AnyTrace, epoch: number): boolean =>
  isPastLimit(trace, epoch) || isSwelling(trace, epoch);

/** Null unless the run has diverged, or is bound to. */
export function divergenceOf(trace: AnyTrace): Divergence | null {
  const { task, run, epoch, losses, status } = trace;
  if (status !== "diverged" && !isDiverging(trace, epoch)) return null;
  const stage = epoch > 0 ? stageAtFault(trace) : 0;
  const rate = highestRate([run.stages[stage]]);
  const limit = limitOf(task, run);
  return {
    stoppedAt: status === "diverged" ? epoch : null,
    isRising: isSwelling(trace, epoch) || losses[epoch] > losses[epoch - 1],
    stage: run.stages.length > 1 ? stage : null,
    rate,
    limit: limit !== null && rate > limit ? limit : null,
  };
}

/** The stage that the run is in if its rate is past the limit, or else the one that raised the loss most. */
function stageAtFault(trace: AnyTrace): number {
  const { run, epoch, losses } = trace;
  const entered = stagesUpTo(run.stages, epoch);
  if (isPastLimit(trace, epoch)) return entered.length - 1;
  const lossAfter = (count: number): number => losses[totalEpochs(entered.slice(0, count))];
  // A loss that is no longer a number has risen most of all.
  const growth = (k: number): number =>
    entered[k].epochs === 0 ? 0 : Math.abs(lossAfter(k + 1) / lossAfter(k)) || Infinity;
  return maxIndex(entered, (_, k) => growth(k));
}
