import type { Step } from "../../data/dataset";
import type { Pin } from "../../experiment/project";
import { counted, formatNumber, formatPercent } from "../../math/format";
import { describeSpan } from "../../problem/describe";
import { totalEpochs } from "../../training/run-settings";

/** What tells one pinned result from another, leaving out whatever is as usual. */
export function describePin({ setup: { problem, objective }, run }: Pin, step: Step | null): string {
  const { target, features, derived, forecast } = problem;
  const rate = run?.stages.at(-1)?.rate;
  const parts = [
    `${target} from ${features.length <= 2 ? features.join(" and ") : counted(features.length, "feature")}`,
    derived.length > 0 && `${derived.length} derived`,
    forecast && describeSpan(step, forecast.lags),
    forecast && forecast.horizon > 1 && `${describeSpan(step, forecast.horizon)} ahead`,
    forecast?.acrossGaps && "across gaps",
    problem.scaling === "none" && "raw",
    !problem.intercept && "no intercept",
    problem.holdout !== 0.2 && `${formatPercent(problem.holdout)} held out`,
    objective.loss !== "squared" && `${objective.loss} loss`,
    objective.reduction !== "mean" && objective.reduction,
    objective.l2 > 0 && `L2 ${formatNumber(objective.l2)}`,
    run &&
      typeof rate === "number" &&
      `rate ${formatNumber(rate)}, ${counted(totalEpochs(run.stages), "epoch")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
