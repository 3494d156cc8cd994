import { formatCount, formatNumber, roundDown } from "../../math/format";
import { stagesUpTo } from "../schedule";
import type { Diagnosis } from "./diagnosis";
import type { Evidence } from "./evidence";

export function diverged(evidence: Evidence): Diagnosis | null {
  const { trace, task, limit, suited, rises, loss, lastRate, isAdaptive, isMiniBatch } = evidence;
  const { run, epoch, losses } = trace;
  const stopped = trace.status === "diverged";
  const pastLimit = limit !== null && lastRate > limit && epoch > 0;
  // The other losses have bounded slopes, so too high a rate only makes them bounce.
  const swelling =
    isMiniBatch && task.settings.loss === "squared" && !isAdaptive && loss > 10 * losses[0] && rises > 0;
  if (!stopped && !pastLimit && !swelling) return null;

  const rate = Math.max(...stagesUpTo(run.stages, Math.max(1, epoch)).map((stage) => stage.rate));
  const culprit = pastLimit ? lastRate : rate;
  const unfinished = swelling || loss > losses[epoch - 1] ? "Diverging" : "Bound to diverge";
  const opening = stopped ? `Diverged at epoch ${formatCount(epoch)}` : unfinished;
  if (epoch === 0) {
    const remedy = { label: "Start from 0", run: { init: 0 } };
    return {
      verdict: "diverged",
      sentence: "The starting weights are too large for their loss to be computed.",
      remedy,
    };
  }
  const safe = limit === null ? Math.min(suited, roundDown(culprit / 3, 1)) : suited;
  const stages = run.stages.map((stage) => (stage.rate > (limit ?? safe) ? { ...stage, rate: safe } : stage));
  const ratio = culprit / (limit ?? safe);
  const times = formatNumber(ratio, ratio < 1.1 ? 4 : 2);
  const cause =
    limit === null
      ? `the rate is ${times} times one that suits ${isMiniBatch ? "batches of this size" : "this data"} (${formatNumber(safe)})`
      : `the rate is ${times} times the most this data allows (${formatNumber(limit, 3)})`;
  const remedy = { label: `Use rate ${formatNumber(safe)}`, run: { stages } };
  return { verdict: "diverged", sentence: `${opening}: ${cause}.`, remedy };
}
