import { counted, formatNumber, formatPercent, roundDown, roundTo } from "../../math/format";
import { multiply } from "../../math/matrix";
import { addScaled, dot } from "../../math/vector";
import { MAX_EPOCHS } from "../run-settings";
import { conditionNumber, epochsNeeded, MAX_CONDITION, standardisedCondition } from "./curvature";
import type { Diagnosis, Remedy } from "./diagnosis";
import { CLOSE, type Evidence, withLastStage } from "./evidence";

// Verdicts on how near a run has come to the lowest loss, and what holds it back.

function distance({ gap, best, loss }: Evidence): string {
  if (gap < best.loss) return `${formatPercent(gap / best.loss)} above the best loss`;
  if (loss < 1e6 * best.loss) return `at ${formatNumber(loss / best.loss, 2)} times the best loss`;
  return `at a loss of ${formatNumber(loss, 3)} where almost 0 is possible`;
}

const tuning = (evidence: Evidence): Remedy => ({
  label: "Tune the rate",
  run: withLastStage(evidence, { rate: "auto" }),
});

export function converged({ gap, tolerance, best, loss }: Evidence): Diagnosis | null {
  if (gap > tolerance) return null;
  const sentence =
    gap > CLOSE * best.loss
      ? `Converged: the loss is ${formatNumber(loss, 2)}, as good as a perfect fit.`
      : `Converged: within ${formatPercent(Math.max(1e-4, gap / best.loss || 0))} of the best loss (${formatNumber(best.loss)}).`;
  return { verdict: "converged", sentence, remedy: null };
}

export function bouncing(evidence: Evidence): Diagnosis | null {
  const { trace, task, weights, gap, rises, swing, isMiniBatch, limit, lastStage } = evidence;
  // Below a known limit, momentum's ripples die away by themselves.
  if (limit !== null) return null;
  const jumpy = rises >= 0.2 && swing >= 0.05 * gap;
  // The same batches in the same order settle into a loop: level from epoch to epoch, yet on a steep slope.
  const looping =
    (isMiniBatch || rises >= 0.2) &&
    swing < 0.01 * gap &&
    steepestDrop(task, weights) > 0.1 * gap &&
    trace.losses[0] - evidence.loss > gap;
  if (!jumpy && !looping) return null;
  const cause = isMiniBatch ? "Bouncing on mini-batch noise" : "Bouncing: each step overshoots";
  const lower = roundDown(lastStage.rate / 3, 1);
  const remedy: Remedy = lastStage.decay
    ? { label: `Use rate ${formatNumber(lower)}`, run: withLastStage(evidence, { rate: lower }) }
    : { label: "Decay the rate", run: withLastStage(evidence, { decay: { kind: "cosine", floor: 0 } }) };
  return {
    verdict: "bouncing",
    sentence: `${cause}, ${distance(evidence)}; smaller steps would settle.`,
    remedy,
  };
}

/** How much the best single step along the full gradient would lower the loss. */
function steepestDrop({ train, hessian }: Evidence["task"], weights: Float64Array): number {
  const gradient = new Float64Array(weights.length);
  const loss = train.evaluate(weights, gradient);
  const step = dot(gradient, gradient) / dot(gradient, multiply(hessian, gradient));
  return loss - train.evaluate(addScaled(weights.slice(), -step, gradient));
}

export function crawling(evidence: Evidence): Diagnosis | null {
  const { trace, task, lastStage, suited } = evidence;
  // A rate far below the usual one is cause enough, whatever the scales.
  if (task.problem.settings.scaling === "standard" || lastStage.rate < suited / 10) return null;
  const now = conditionNumber(task);
  const then = standardisedCondition(task);
  if (now < 20 * then || now < trace.epoch / 10) return null;
  const figure = (condition: number): string =>
    `${condition < MAX_CONDITION ? "" : "over "}${formatNumber(roundTo(condition, 2))}`;
  return {
    verdict: "crawling",
    sentence: `Crawling, ${distance(evidence)}, because the features’ scales differ: the condition number is ${figure(now)}, and would be ${figure(then)} if standardised.`,
    remedy: { label: "Standardise", problem: { scaling: "standard" } },
  };
}

export function slow(evidence: Evidence): Diagnosis {
  const { trace, task, weights, tolerance, limit, lastStage, suited } = evidence;
  const opening = `Not there yet, ${distance(evidence)}`;
  if (limit === null || trace.run.optimizer !== "gd" || lastStage.decay) {
    return {
      verdict: "slow",
      sentence: `${opening} after ${counted(trace.epoch, "epoch")}.`,
      remedy: tuning(evidence),
    };
  }
  const more = epochsNeeded(task, weights, lastStage.rate, tolerance);
  const needed = trace.epoch + more;
  const outlook = Number.isFinite(more)
    ? `it needs ${counted(needed, "epoch")} to come within ${formatPercent(CLOSE)}`
    : "it will never get there";
  const remedy: Remedy =
    lastStage.rate < suited / 2 || lastStage.rate >= limit
      ? { label: `Use rate ${formatNumber(suited)}`, run: withLastStage(evidence, { rate: suited }) }
      : needed <= MAX_EPOCHS
        ? {
            label: `Run ${counted(needed, "epoch")}`,
            run: withLastStage(evidence, { epochs: lastStage.epochs + more }),
          }
        : { label: "Add momentum", run: { optimizer: "momentum" } };
  return { verdict: "slow", sentence: `${opening}: at this rate ${outlook}.`, remedy };
}
