import { maxIndex } from "d3-array";
import { formatCount, formatNumber, roundDown, roundTo } from "../../math/format";
import { traitsOf } from "../optimizers";
import { totalEpochs, updatesPerEpoch } from "../run-settings";
import { rateAfter, type Stage, scaledStage, stagesUpTo } from "../schedule";
import { suitedRate } from "../suited-rate";
import { limitOf } from "../task";
import type { Trace } from "../trace";
import type { Diagnosis, Remedy } from "./diagnosis";
import { lateRises } from "./evidence";
import { START_AT_RANDOM } from "./remedies";

const isMiniBatch = ({ run, task }: Trace): boolean => updatesPerEpoch(run, task.moments.train.count) > 1;

const isPastLimit = ({ run, task }: Trace, epoch: number): boolean =>
  epoch > 0 && rateAfter(run.stages, epoch - 1) > (limitOf(task, run) ?? Infinity);

/** Mini-batches have no known limit. The other losses have bounded slopes, so too high a rate only bounces. */
function isSwelling(trace: Trace, epoch: number): boolean {
  const { task, run, losses } = trace;
  const canSwell = isMiniBatch(trace) && task.settings.loss === "squared" && !traitsOf(run).adaptive;
  return canSwell && losses[epoch] > 10 * losses[0] && lateRises(losses, epoch) > 0;
}

/** Whether a run is on its way to diverging at an epoch that it has reached. */
export const isDiverging = (trace: Trace, epoch: number): boolean =>
  isPastLimit(trace, epoch) || isSwelling(trace, epoch);

export function diverged(trace: Trace): Diagnosis | null {
  const { task, run, epoch, losses } = trace;
  const stopped = trace.status === "diverged";
  if (!stopped && !isDiverging(trace, epoch)) return null;
  if (epoch === 0) {
    const sentence = "The starting weights are too large for their loss to be computed.";
    const remedy: Remedy = task.scales.network
      ? START_AT_RANDOM
      : { label: "Start from 0", run: { init: 0 } };
    return { verdict: "diverged", sentence, remedy };
  }

  const fault = stageAtFault(trace);
  const rate = highestRate(run.stages[fault]);
  const known = limitOf(task, run);
  const limit = known !== null && rate > known ? known : null;
  const suited = suitedRate(run, task.scales);
  const safe = limit === null ? Math.min(suited, roundDown(rate / 3, 1)) : suited;
  const bound = limit ?? safe;
  const stages = run.stages.map((stage, k) =>
    k >= fault && highestRate(stage) > bound ? scaledStage(stage, (each) => Math.min(each, safe)) : stage,
  );

  const unfinished =
    isSwelling(trace, epoch) || losses[epoch] > losses[epoch - 1] ? "Diverging" : "Bound to diverge";
  const opening = stopped ? `Diverged at epoch ${formatCount(epoch)}` : unfinished;
  const stage = run.stages.length > 1 ? `stage ${fault + 1}` : null;
  const digits = digitsToTellFromOne(rate / bound);
  const yardstick =
    limit === null
      ? `one that suits ${isMiniBatch(trace) ? "batches of this size" : "this data"}`
      : "the most this data allows";
  return {
    verdict: "diverged",
    sentence: `${opening}: ${stage ? `${stage}’s` : "the"} rate is ${formatNumber(rate / bound, digits)} times ${yardstick} (${formatNumber(bound, Math.max(3, digits))}).`,
    remedy: { label: `Use rate ${formatNumber(safe)}${stage ? ` in ${stage}` : ""}`, run: { stages } },
  };
}

/** A cosine climbs to a floor that is set above its rate. */
const highestRate = ({ rate, decay }: Stage): number =>
  Math.max(rate, decay?.kind === "cosine" ? decay.floor : 0);

/** The stage that the run is in if its rate is past the limit, or else the one that raised the loss most. */
function stageAtFault(trace: Trace): number {
  const { run, epoch, losses } = trace;
  const entered = stagesUpTo(run.stages, epoch);
  if (isPastLimit(trace, epoch)) return entered.length - 1;
  const lossAfter = (count: number): number => losses[totalEpochs(entered.slice(0, count))];
  // A loss that is no longer a number has risen most of all.
  const growth = (k: number): number =>
    entered[k].epochs === 0 ? 0 : lossAfter(k + 1) / lossAfter(k) || Infinity;
  return maxIndex(entered, (_, k) => growth(k));
}

/** At least two, and enough to show by how much a ratio is over 1. */
function digitsToTellFromOne(ratio: number): number {
  let digits = 2;
  while (digits < 17 && Math.abs(roundTo(ratio, digits) - ratio) > (ratio - 1) / 4) digits++;
  return digits;
}
