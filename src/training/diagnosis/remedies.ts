import { counted, formatNumber, roundDown } from "../../math/format";
import { MAX_EPOCHS, type RunRequest } from "../run-settings";
import { stagesUpTo, withStage } from "../schedule";
import type { Remedy } from "./diagnosis";
import type { Evidence } from "./evidence";

// Remedies for a run that has not reached the lowest loss.

export const START_AT_RANDOM: Remedy = { label: "Start at random", run: { init: "random" } };

function withLastStage(
  { trace }: Evidence,
  change: Partial<RunRequest["stages"][number]>,
): Partial<RunRequest> {
  const { stages } = trace.run;
  return { stages: withStage(stages, stages.length - 1, change) };
}

export const withRate = (evidence: Evidence, rate: number): Remedy => ({
  label: `Use rate ${formatNumber(rate)}`,
  run: withLastStage(evidence, { rate }),
});

const forLonger = (evidence: Evidence, more: number): Remedy => ({
  label: `Run ${counted(evidence.trace.total + more, "epoch")}`,
  run: withLastStage(evidence, { epochs: evidence.lastStage.epochs + more }),
});

export const stopAfter = ({ trace }: Evidence, epoch: number): Remedy => ({
  label: `Stop after ${counted(epoch, "epoch")}`,
  run: { stages: stagesUpTo(trace.run.stages, epoch) },
});

/** Steps that shrink to nothing. A cosine halves the average rate, so the stage gets twice the epochs. */
export function shrinkSteps(evidence: Evidence): Remedy {
  const { trace, lastStage } = evidence;
  if (lastStage.decay) return withRate(evidence, roundDown(lastStage.rate / 3, 1));
  const epochs = lastStage.epochs + Math.min(lastStage.epochs, MAX_EPOCHS - trace.total);
  return {
    label: `Decay the rate over ${counted(epochs, "epoch")}`,
    run: withLastStage(evidence, { epochs, decay: { kind: "cosine", floor: 0 } }),
  };
}

export const STANDARDISE: Remedy = { label: "Standardise", problem: { scaling: "standard" } };

/** A better rate if there is an obvious one, or else more epochs. `needed` is how many more, where that is known. */
export function hurry(evidence: Evidence, needed?: number): Remedy {
  const { trace, loss, lastStage, lastRate, suited, limit, isAdaptive, isMiniBatch } = evidence;
  const { rate, decay } = lastStage;
  const room = MAX_EPOCHS - trace.total;
  const isTooHigh = limit === null ? loss > trace.losses[0] && rate > suited : rate > 0.999 * limit;
  if (rate < suited / 3 || isTooHigh) return withRate(evidence, suited);
  if (decay && decay.kind !== "cosine" && lastRate < suited / 10)
    return { label: "Remove the decay", run: withLastStage(evidence, { decay: undefined }) };
  if (needed !== undefined)
    return needed <= room
      ? forLonger(evidence, needed)
      : { label: "Add momentum", run: { optimizer: "momentum" } };
  const isUntuned = isAdaptive && !isMiniBatch && rate === suited;
  if (isUntuned || room === 0)
    return { label: "Tune the rate", run: withLastStage(evidence, { rate: "auto" }) };
  return forLonger(evidence, Math.min(room, 4 * trace.total || 100));
}
