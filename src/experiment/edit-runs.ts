import { roundTo } from "../math/format";
import { MAX_EPOCHS, totalEpochs } from "../training/run-settings";
import { type Decay, rateAfter, type Stage, stageAfter, stagesUpTo } from "../training/schedule";
import { MAX_RUNS } from "./limits";
import { isSame } from "./same";
import { type Run, requestOf } from "./schema";
import { MAX_STAGES } from "./training-schema";

export const freeId = (runs: Run[]): number | undefined =>
  Array.from({ length: MAX_RUNS }, (_, id) => id).find((id) => runs.every((run) => run.id !== id));

export const trainAlike = (a: Run, b: Run): boolean => isSame(requestOf(a), requestOf(b));

/** Whether two runs are the same for their first `epoch` epochs. */
export function beginAlike(a: Run, b: Run, epoch: number): boolean {
  const beginningOf = (run: Run): Run => ({ ...run, stages: stagesUpTo(run.stages, epoch) });
  return trainAlike(beginningOf(a), beginningOf(b));
}

/** The same decay for a stage that takes over after `age` epochs. Steps drop, and a cosine ends, where they would have. */
function continued(decay: Decay, age: number): Decay {
  if (decay.kind === "step") {
    const { first = decay.every, ...step } = decay;
    const left = age < first ? first - age : step.every - ((age - first) % step.every);
    return left === step.every ? step : { ...step, first: left };
  }
  return decay.kind === "cosine" && decay.period
    ? { ...decay, period: decay.period > age ? decay.period - age : undefined }
    : decay;
}

/**
 * The stages with one that starts at `epoch`, with the rate and decay that the run has there, and that
 * stage's index. What comes before and the later stages stay as they are.
 * Null if there is no room for another stage.
 */
export function splitAt(stages: Stage[], epoch: number): { stages: Stage[]; index: number } | null {
  const total = totalEpochs(stages);
  const at = Math.min(epoch, total);
  const { index, start } = stageAfter(stages, at);
  if (at === start && at < total) return { stages, index };
  const { epochs: length, decay } = stages[index];
  const epochs = at < total ? start + length - at : Math.min(Math.max(1, length), MAX_EPOCHS - total);
  if (epochs === 0 || stages.length === MAX_STAGES) return null;
  const rate = roundTo(rateAfter(stages, Math.min(at, Math.max(0, total - 1))), 4);
  const past = stagesUpTo(stages, at);
  const stage = { rate, epochs, ...(decay && { decay: continued(decay, at - start) }) };
  return { stages: [...past, stage, ...stages.slice(index + 1)], index: past.length };
}
