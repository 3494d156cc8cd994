import type { Step } from "../data/dataset";
import { counted, formatNumber, formatPercent, listed } from "../math/format";
import { describeTimeFeature } from "../problem/building/calendar";
import { describeLogs, describePositive, describeSpan } from "../problem/describe";
import { asksHowMuch, type Derived, type ProblemSettings } from "../problem/problem";
import { descriptorOf } from "../training/models/descriptor";
import { OPTIMIZERS, PARAMETER_SYMBOLS } from "../training/optimizers";
import type { ParameterName } from "../training/optimizers/optimizer";
import { totalEpochs } from "../training/run-settings";
import { wordPoint } from "../training/surfaces/wording";
import type { Pin } from "./project";
import { type Run, requestOf, type Setup } from "./schema";

type Part = string | false | null | undefined;

const FEW = 3;
const SPLITS = { time: "split in time", distinct: "copies kept together", random: "split at random" };
const STARTS = { random: "at random", baseline: "at the average" };

/** A long list is told by how it differs from those that it is compared with. */
function describeFeatures({ features, target }: ProblemSettings, others: ProblemSettings[]): string {
  if (features.length <= FEW) return listed(features);
  const rivals = others.filter((other) => other.target === target).map((other) => other.features);
  const lacks = [...new Set(rivals.flat())].filter((name) => !features.includes(name));
  const adds = features.filter((name) => rivals.some((rival) => !rival.includes(name)));
  const count = counted(features.length, "feature");
  if (lacks.length === 0) return count;
  const [word, names] = adds.length > 0 && adds.length < lacks.length ? ["with", adds] : ["without", lacks];
  const named =
    names.length > 2 * FEW ? [...names.slice(0, 2 * FEW - 1), `${names.length - 2 * FEW + 1} more`] : names;
  return `${count}, ${word} ${listed(named)}`;
}

const describeDerived = (derived: Derived): string =>
  !("column" in derived)
    ? describeTimeFeature(derived)
    : derived.kind === "square"
      ? `${derived.column}²`
      : `${derived.column} as an angle`;

const describeLoss = ({ loss, delta }: Setup["objective"]): Part =>
  loss === "huber" ? `Huber δ ${formatNumber(delta)}` : loss === "absolute" && "absolute loss";

const describePlace = (weights: number[]): string =>
  weights.length === 2 ? `at ${wordPoint(weights)}` : "by hand";

function describeRun(run: Run): Part[] {
  const { optimizer, parameters, batch, shuffle, init, stages } = requestOf(run);
  const rates = stages.map(
    ({ rate, decay }) =>
      (rate === "auto" ? "tuned" : formatNumber(rate)) + (decay ? ` with ${decay.kind} decay` : ""),
  );
  return [
    `${OPTIMIZERS[optimizer].label} at ${rates.join(", then ")}`,
    ...Object.entries(parameters).map(
      ([name, value]) => `${PARAMETER_SYMBOLS[name as ParameterName]} ${formatNumber(value)}`,
    ),
    batch !== "full" && `batches of ${batch}${shuffle ? "" : " in order"}`,
    init !== 0 &&
      `start ${Array.isArray(init) ? describePlace(init) : typeof init === "number" ? formatNumber(init) : STARTS[init]}`,
    counted(totalEpochs(stages), "epoch"),
  ];
}

/** What tells a pinned result from the `others` in its table, leaving out whatever is as usual. */
export function describePin(pin: Pin, others: ProblemSettings[], step: Step | null): string {
  const { problem, objective, model, surface } = pin.setup;
  if (surface) return [surface.formula, ...(pin.run ? describeRun(pin.run) : [])].filter(Boolean).join(" · ");
  const { target, positive, classes, derived, degree, forecast, trainingSize, leaveOut = [] } = problem;
  const { isLinear, fullName } = descriptorOf(model);
  const parts: Part[] = [
    `${classes ? "which " : ""}${target}${positive === null ? "" : ` is ${describePositive(positive)},`} from ${describeFeatures(problem, others)}`,
    derived.length > 0 && listed(derived.map(describeDerived)),
    describeLogs(problem),
    degree > 1 && `degree ${degree}`,
    forecast && describeSpan(step, forecast.lags),
    forecast && forecast.horizon > 1 && `${describeSpan(step, forecast.horizon)} ahead`,
    forecast?.acrossGaps && "across gaps",
    problem.missing === "fill" && "missing values filled",
    !!problem.treatAsMissing?.length &&
      `${counted(problem.treatAsMissing.length, "fault")} treated as missing`,
    leaveOut.length > 0 && `${counted(leaveOut.length, "period")} left out`,
    !isLinear && fullName,
    problem.scaling === "none" && "unscaled",
    !problem.intercept && "no intercept",
    problem.holdout !== 0.2 && `${formatPercent(problem.holdout)} held out`,
    !forecast && others.some(({ split }) => split !== problem.split) && SPLITS[problem.split],
    trainingSize !== null && counted(trainingSize, "training example"),
    problem.seed !== 0 && `seed ${problem.seed}`,
    asksHowMuch(problem) && describeLoss(objective),
    { mean: "", "half-mean": "half the mean loss", sum: "summed loss" }[objective.reduction],
    objective.l1 > 0 && `L1 ${formatNumber(objective.l1)}`,
    objective.l2 > 0 && `L2 ${formatNumber(objective.l2)}`,
    ...(pin.run ? describeRun(pin.run) : []),
    pin.isOfEarlierReading && "scored on an earlier reading of the data",
  ];
  return parts.filter(Boolean).join(" · ");
}
