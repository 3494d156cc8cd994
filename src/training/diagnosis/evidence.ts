import { bounds } from "../../math/vector";
import { traitsOf } from "../optimizers";
import { updatesPerEpoch } from "../run-settings";
import { rateAfter, type Stage } from "../schedule";
import { suitedRate } from "../suited-rate";
import { type Best, limitOf, type Task } from "../task";
import type { Trace } from "../trace";
import { toleranceOf } from "./tolerance";

/** What the verdicts are read from. */
export interface Evidence {
  trace: Trace;
  task: Task;
  weights: Float64Array;
  loss: number;
  limit: number | null;
  suited: number;
  isMiniBatch: boolean;
  isAdaptive: boolean;
  lastStage: Stage;
  /** The rate of the last epoch, after any decay. */
  lastRate: number;
  /** Over the last quarter of the epochs: the share that raised the loss, and the loss's range. */
  rises: number;
  swing: number;
}

/** What a verdict needs that speaks of the lowest loss. */
export interface BestEvidence extends Evidence {
  best: Best;
  /** How far the loss is above the lowest, and how far counts as close. */
  gap: number;
  tolerance: number;
}

export const besideBest = (evidence: Evidence, best: Best): BestEvidence => ({
  ...evidence,
  best,
  gap: Math.max(0, evidence.loss - best.loss),
  tolerance: toleranceOf(evidence.task, best),
});

const lateFrom = (epoch: number): number =>
  Math.max(Math.min(1, epoch), epoch - Math.max(6, Math.floor(epoch / 4)));

/** The share of the last quarter of the epochs up to `epoch` that raised the loss. */
export function lateRises(losses: Float64Array, epoch: number): number {
  const from = lateFrom(epoch);
  let rises = 0;
  for (let e = from + 1; e <= epoch; e++) if (losses[e] > losses[e - 1] * (1 + 1e-9)) rises++;
  return rises / Math.max(1, epoch - from);
}

export function gatherEvidence(trace: Trace): Evidence {
  const { task, run, losses, epoch } = trace;
  const examples = task.moments.train.count;
  const [low, high] = bounds(losses, lateFrom(epoch));
  return {
    trace,
    task,
    weights: trace.weightsOf(trace.latest),
    loss: losses[epoch],
    limit: limitOf(task, run),
    suited: suitedRate(run, task.scales),
    isMiniBatch: updatesPerEpoch(run, examples) > 1,
    isAdaptive: traitsOf(run).adaptive,
    lastStage: run.stages[run.stages.length - 1],
    lastRate: rateAfter(run.stages, Math.max(0, epoch - 1)),
    rises: lateRises(losses, epoch),
    swing: high - low,
  };
}
