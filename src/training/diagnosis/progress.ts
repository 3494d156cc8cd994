import { counted, formatNumber, formatPercent, roundTo } from "../../math/format";
import { addScaled } from "../../math/vector";
import { traitsOf } from "../optimizers";
import { MAX_CONDITION } from "../scales";
import { suitedRate } from "../suited-rate";
import type { Task } from "../task";
import type { Diagnosis } from "./diagnosis";
import type { BestEvidence } from "./evidence";
import { hurry, STANDARDISE, shrinkSteps } from "./remedies";
import { CLOSE } from "./tolerance";

// Verdicts on how near a run has come to the lowest loss, and what holds it back.

/** A run is bouncing when noise accounts for this share of its distance from the lowest loss. */
const NOISY = 0.25;

function distance({ gap, best, loss }: BestEvidence): string {
  // Outliers make so small a share of the best loss a long way.
  if (gap < CLOSE * best.loss) return `${formatNumber(gap, 2)} above the best loss`;
  if (gap < best.loss) return `${formatPercent(gap / best.loss)} above the best loss`;
  if (loss < 1e6 * best.loss) return `at ${formatNumber(loss / best.loss, 2)} times the best loss`;
  return `at a loss of ${formatNumber(loss, 3)} where almost 0 is possible`;
}

export function converged({ gap, tolerance, best, loss }: BestEvidence): Diagnosis | null {
  if (gap > tolerance) return null;
  const sentence =
    gap >= CLOSE * best.loss
      ? `Converged: the loss is ${formatNumber(loss, 2)}, as good as a perfect fit.`
      : `Converged: within ${formatPercent(Math.max(1e-4, gap / best.loss))} of the best loss (${formatNumber(best.loss)}).`;
  return { verdict: "converged", sentence, remedy: null };
}

export function bouncing(evidence: BestEvidence): Diagnosis | null {
  const { trace, task, weights, loss, gap, rises, swing, isMiniBatch, limit, lastRate, suited } = evidence;
  // Below a known limit, momentum's ripples die away by themselves.
  if (limit !== null) return null;
  const oftenRises = rises >= 0.2;
  // The same batches in the same order settle into a loop, which looks level from epoch to epoch.
  const loops = isMiniBatch && swing < 0.1 * gap && lastRate >= suited / 10 && trace.losses[0] - loss > gap;
  if (!oftenRises && !loops) return null;
  // A run can jitter while it crawls along a ravine. It is bouncing only if that is much of what it lacks.
  if (Math.max(swing, easyDrop(task, weights)) < NOISY * gap) return null;
  const cause = isMiniBatch ? "Bouncing on mini-batch noise" : "Bouncing: each step overshoots";
  return {
    verdict: "bouncing",
    sentence: `${cause}, ${distance(evidence)}; smaller steps would settle.`,
    remedy: shrinkSteps(evidence),
  };
}

/** How much one ordinary step of batch gradient descent would lower the loss: little, on a ravine's floor. */
function easyDrop({ train, scales }: Task, weights: Float64Array): number {
  const gradient = new Float64Array(weights.length);
  const loss = train.evaluate(weights, gradient);
  const rate = suitedRate(
    { optimizer: "gd", parameters: {}, batch: "full", shuffle: false, init: 0 },
    scales,
  );
  const after = (step: number): number => train.evaluate(addScaled(weights.slice(), -step, gradient));
  return loss - Math.min(after(rate), after(rate / 3), after(rate / 9));
}

export function crawling(evidence: BestEvidence): Diagnosis | null {
  const { trace, task, lastStage, suited } = evidence;
  // A rate far below the usual one is cause enough, whatever the scales.
  if (!task.curvature || task.problem.settings.scaling === "standard" || lastStage.rate < suited / 10)
    return null;
  const now = task.curvature.condition;
  const { condition: then } = task.curvature.ifStandardised();
  if (now < 20 * then || now < trace.epoch / 10) return null;
  const figure = (condition: number): string =>
    `${condition < MAX_CONDITION ? "" : "over "}${formatNumber(roundTo(condition, 2))}`;
  return {
    verdict: "crawling",
    sentence: `Crawling, ${distance(evidence)}, because the features’ scales differ: the condition number is ${figure(now)}, and would be ${figure(then)} if standardised.`,
    remedy: STANDARDISE,
  };
}

export function slow(evidence: BestEvidence): Diagnosis {
  const { trace, task, weights, best, tolerance, limit, lastStage } = evidence;
  const opening = `Not there yet, ${distance(evidence)}`;
  if (
    !task.quadratic ||
    task.quadratic.curvature.isWide ||
    limit === null ||
    !traitsOf(trace.run).plain ||
    lastStage.decay
  ) {
    const sentence = `${opening} after ${counted(trace.epoch, "epoch")}.`;
    return { verdict: "slow", sentence, remedy: hurry(evidence) };
  }
  const more = task.quadratic.epochsNeeded(weights, lastStage.rate, tolerance);
  const goal = tolerance > CLOSE * best.loss ? "get there" : `come within ${formatPercent(CLOSE)}`;
  const outlook = Number.isFinite(more)
    ? `it needs ${counted(trace.epoch + more, "epoch")} to ${goal}`
    : "it will never get there";
  return { verdict: "slow", sentence: `${opening}: at this rate ${outlook}.`, remedy: hurry(evidence, more) };
}
