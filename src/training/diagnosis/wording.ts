import {
  counted,
  formatCount,
  formatNumber,
  formatPercent,
  formatShare,
  listed,
  roundTo,
} from "../../math/format";
import { MAX_EPOCHS } from "../run-settings";
import { MAX_CONDITION } from "../scales";
import { SURFACE_STATUSES, whyOnSurface, wordPoint } from "../surfaces/wording";
import type { Diagnosis, Divergence } from "./diagnosis";
import { type Contest, FEWEST_TO_JUDGE } from "./held-out";
import type { Remedy } from "./remedy";
import type { Verdict } from "./verdict";

// Every word of a diagnosis, a verdict or a remedy is here.

/** A sentence in two parts, of which the first can stand alone as a status. */
export interface Wording {
  status: string;
  rest: string;
}

export const sentenceOf = ({ status, rest }: Wording): string => status + rest;

const figure = (value?: number): string => formatNumber(value, 3);

const STATUSES: Record<Diagnosis["kind"] | Verdict["kind"], string> = {
  diverged: "Diverging",
  converged: "Converged",
  bouncing: "Bouncing",
  crawling: "Crawling",
  slow: "Not there yet",
  alike: "Units all alike",
  "dead-units": "Dead units",
  improving: "Still descending",
  stalled: "Stalled",
  level: "Levelled off",
  untrained: "Not started",
  ...SURFACE_STATUSES,
  better: "",
  untested: "",
  "no-better": "No clear gain",
  worse: "Worse than the naive guess",
  separable: "The classes can be separated",
  overfitting: "Overfitting",
  doubtful: "Doubtful readings",
  penalty: "The penalty is too strong",
  shifted: "The validation examples differ",
  outlier: "One example dominates",
  "rare-answer": "Misses the rare answer",
};

export function wordDiagnosis(diagnosis: Diagnosis): Wording {
  const { stoppedAt = null, isRising = true } = diagnosis.kind === "diverged" ? diagnosis.figures : {};
  const status = isRising ? STATUSES[diagnosis.kind] : "Bound to diverge";
  return {
    status: stoppedAt === null ? status : `Diverged at epoch ${formatCount(stoppedAt)}`,
    rest: `: ${why(diagnosis)}.`,
  };
}

const besideBest = ({ loss, best }: { loss: number; best: number }): string =>
  `loss ${formatNumber(loss)}, best ${formatNumber(best)}`;
const condition = (value: number): string =>
  `${value < MAX_CONDITION ? "" : "over "}${formatNumber(roundTo(value, 2))}`;

function why(diagnosis: Diagnosis): string {
  const { kind, figures } = diagnosis;
  switch (kind) {
    case "diverged":
      return whyDiverged(figures);
    case "converged":
      return figures.isPerfect
        ? `loss ${formatNumber(figures.loss, 2)}, as good as a perfect fit`
        : besideBest(figures);
    case "bouncing":
      if (figures.isChatter) return "L1 throws small weights from one side of 0 to the other";
      return figures.isMiniBatch ? "mini-batch noise keeps it from settling" : "each step overshoots";
    case "crawling":
      return `the features’ scales differ. The condition number is ${condition(figures.condition)}, and would be ${condition(figures.ifStandardised)} if standardised`;
    case "slow":
      if (figures.needed === null) return besideBest(figures);
      if (figures.needed === Infinity) return "at this rate it will never arrive";
      return `at this rate it needs ${figures.needed > MAX_EPOCHS ? "over a million epochs" : counted(figures.needed, "epoch")}`;
    case "alike":
      return `the first layer’s ${figures.units} units started with the same weights, so every update treats them the same`;
    case "dead-units":
      return `${figures.dead} of the ${figures.units} in hidden layer ${figures.layer + 1} give 0 for every training example, so they learn nothing more`;
    case "improving":
      return `the loss fell ${figures.fall > NEARLY_ALL ? "" : "about "}${formatPercent(figures.fall)} in the run’s last quarter`;
    case "stalled":
      return `the training loss is ${figure(figures.loss)}, above the linear model’s ${figure(figures.linear)}`;
    case "level":
      return `the training loss is ${figure(figures.loss)}`;
    case "untrained":
      return "it has no epochs";
    default:
      return whyOnSurface(diagnosis);
  }
}

function whyDiverged({ stoppedAt, stage, rate, limit }: Divergence): string {
  if (stoppedAt === 0) return "the starting weights are too large for their loss to be computed";
  const subject = stage === null ? "the rate" : `stage ${stage + 1}’s rate`;
  if (limit === null) return `${subject} is too high for this run`;
  const times = rate / limit;
  const size = times < 1.05 ? "just over" : times < 1e6 ? `${formatNumber(times, 2)} times` : "far over";
  // Only rounding tells such a rate from the limit.
  return `${subject} is ${times < 1 + 1e-9 ? "right at" : size} the most this data allows (${figure(limit)})`;
}

const wordPenalty = (name: string, value: number): string =>
  value === 0 ? `Remove the ${name} penalty` : `Set the ${name} penalty to ${formatNumber(value)}`;

export const wordRemedy = ({ kind, value = NaN, stage = null, columns = [], change }: Remedy): string =>
  ({
    rate: `Use rate ${formatNumber(value)}${stage === null ? "" : ` in stage ${stage + 1}`}`,
    longer: `Run ${counted(value, "epoch")}`,
    decay: `Decay the rate over ${counted(value, "epoch")}`,
    "no-decay": "Remove the decay",
    momentum: "Add momentum",
    adam: "Use Adam",
    start: `Start at ${Array.isArray(change.run?.init) && wordPoint(change.run.init)}`,
    "zero-start": "Start from 0",
    "random-start": "Start at random",
    stop: `Stop after ${counted(value, "epoch")}`,
    standardise: "Standardise",
    degree: `Use degree ${value}${change.objective ? ", with a small L2 penalty" : ""}`,
    l1: wordPenalty("L1", value),
    l2: wordPenalty("L2", value),
    clean: "Treat as missing",
    "leave-out": "Leave out this period",
    log: `Take the logarithm of ${columns.length > 2 ? counted(columns.length, "column") : listed(columns)}`,
    intercept: "Add an intercept",
    "own-past": "Add the target’s own past",
    features: `Use ${counted(value, "suggested feature")}`,
  })[kind];

/** `runName` is of the run that the verdict is about, if it is about one. */
export function wordVerdict(verdict: Verdict, runName?: string): Wording {
  const { kind, figures, remedy } = verdict;
  const { standing, tried, period, rmsle, worstShare, inTraining, rare } = figures;
  const clauses = [
    kind === "separable" && "the weights grow without end",
    standing &&
      `${kind === "shifted" && period ? `from ${period}, ` : ""}${runName ? `for ${runName}, ` : ""}${wordContest(standing, kind === "worse" ? "the guess’s" : "the naive guess’s")}`,
    inTraining && `in training they are ${figure(inTraining.model)} and ${figure(inTraining.naive)}`,
    rmsle !== undefined && `RMSLE is ${formatNumber(rmsle)}`,
    worstShare &&
      `${kind === "outlier" ? "that" : "one"} example makes ${formatPercent(worstShare)} of the squared error`,
    rare &&
      `${runName ? "it" : "the exact solution"} catches ${formatCount(rare.caught)} of the ${formatCount(rare.count)} “${rare.answer}”, and the naive guess ${formatCount(rare.caughtByNaive)}`,
    tried &&
      (remedy?.kind === "clean"
        ? wordCleaning(tried, `cleaning ${remedy.columns?.[0]}`)
        : `${nameOfTrial(verdict)} ${wordGain(tried)}`),
  ];
  const text = `${clauses.filter(Boolean).join("; ")}.`;
  const status = statusOf(verdict);
  return { status, rest: status ? `: ${text}` : text[0].toUpperCase() + text.slice(1) };
}

function statusOf({ kind, figures: { period }, remedy }: Verdict): string {
  if (kind === "shifted" && period) return "The validation period differs";
  if (kind === "penalty" && remedy) return `The ${remedy.kind.toUpperCase()} penalty is too strong`;
  return STATUSES[kind];
}

function nameOfTrial({ kind, remedy }: Verdict): string {
  if (remedy?.kind === "log") return "taking logarithms";
  if (kind === "penalty") return "less of it";
  if (kind === "overfitting") return "a simpler model";
  if (remedy?.kind === "l1" || remedy?.kind === "l2") return "a penalty";
  if (remedy?.kind === "degree") return "another degree";
  return remedy?.kind === "features" ? "choosing features" : "one change";
}

/** Cleaning changes the examples, so before and after are both given for those that remain. */
export const wordCleaning = ({ metric, count, before, after }: Contest, subject: string): string =>
  `${subject} takes the ${metric.label} from ${formatNumber(before)} to ${formatNumber(after)} on the ${counted(count, "example")} that remain`;

/** Beyond this gain, a percentage says less than the two figures do. */
const NEARLY_ALL = 0.99;

const wordGain = ({ metric, gain, before, after }: Contest): string =>
  metric.isShare
    ? `makes ${gain < 1 ? `${formatPercent(gain)} fewer` : "no"} mistakes`
    : `cuts the ${metric.label} ${gain > NEARLY_ALL ? `from ${formatNumber(before)} to ${formatNumber(after)}` : `by ${formatPercent(gain)}`}`;

/** "validation RMSE is 3.99, 6% better than the naive guess’s 4.25" */
export function wordContest(result: Contest, rival: string): string {
  const { metric, set, count, before, after, gain, isNoise } = result;
  const [own, other] = [after, before].map((value) =>
    metric.isShare ? formatShare(value) : formatNumber(value),
  );
  const isPlain = isNoise || metric.isShare || gain < -1 || gain > NEARLY_ALL;
  const relation = isPlain
    ? "against"
    : `${formatPercent(Math.abs(gain))} ${gain > 0 ? "better" : "worse"} than`;
  const doubt =
    set === "train"
      ? " (no examples are held out to test it)"
      : count < FEWEST_TO_JUDGE
        ? ` (${counted(count, "example")}: too few to judge)`
        : isNoise && gain !== 0
          ? " (within the noise)"
          : "";
  return `${set === "train" ? "training" : set} ${metric.label} is ${own}, ${relation} ${rival} ${other}${doubt}`;
}
