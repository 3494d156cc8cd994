import { counted, formatCount, formatNumber, formatPercent, formatShare, roundTo } from "../../math/format";
import { MAX_EPOCHS } from "../run-settings";
import { MAX_CONDITION } from "../scales";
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

const figure = (value: number): string => formatNumber(value, 3);

export function wordDiagnosis({ kind, figures }: Diagnosis): Wording {
  const said = (status: string, why: string): Wording => ({ status, rest: `: ${why}.` });
  switch (kind) {
    case "diverged": {
      const { stoppedAt, isRising } = figures;
      const unfinished = isRising ? "Diverging" : "Bound to diverge";
      return said(
        stoppedAt === null ? unfinished : `Diverged at epoch ${formatCount(stoppedAt)}`,
        whyDiverged(figures),
      );
    }
    case "converged":
      return figures.isPerfect
        ? said("Converged", `loss ${formatNumber(figures.loss, 2)}, as good as a perfect fit`)
        : said("Converged", `loss ${formatNumber(figures.loss)}, best ${formatNumber(figures.best)}`);
    case "bouncing":
      return said(
        "Bouncing",
        figures.isMiniBatch ? "mini-batch noise keeps it from settling" : "each step overshoots",
      );
    case "crawling": {
      const [now, then] = [figures.condition, figures.ifStandardised].map(
        (condition) => `${condition < MAX_CONDITION ? "" : "over "}${formatNumber(roundTo(condition, 2))}`,
      );
      return said(
        "Crawling",
        `the features’ scales differ. The condition number is ${now}, and would be ${then} if standardised`,
      );
    }
    case "slow": {
      const { loss, best, needed } = figures;
      if (needed === null)
        return said("Not there yet", `loss ${formatNumber(loss)}, best ${formatNumber(best)}`);
      const length = needed > MAX_EPOCHS ? "over a million epochs" : counted(needed, "epoch");
      return said(
        "Not there yet",
        `at this rate ${needed < Infinity ? `it needs ${length}` : "it will never arrive"}`,
      );
    }
    case "alike":
      return said(
        "Units all alike",
        `the first layer’s ${figures.units} units started with the same weights, so every update treats them the same`,
      );
    case "dead-units":
      return said(
        "Dead units",
        `${figures.dead} of the ${figures.units} in hidden layer ${figures.layer + 1} give 0 for every training example, so they learn nothing more`,
      );
    case "improving":
      return said("Still descending", `the training loss lately fell ${formatPercent(figures.fall)}`);
    case "stalled":
      return said(
        "Stalled",
        `the training loss is ${figure(figures.loss)}, above the linear model’s ${figure(figures.linear)}`,
      );
    case "level":
      return said("Levelled off", `the training loss is ${figure(figures.loss)}`);
    case "untrained":
      return said("Not started", "it has no epochs");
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

export function wordRemedy(remedy: Remedy): string {
  switch (remedy.kind) {
    case "rate":
      return `Use rate ${formatNumber(remedy.rate)}${remedy.stage === null ? "" : ` in stage ${remedy.stage + 1}`}`;
    case "longer":
      return `Run ${counted(remedy.epochs, "epoch")}`;
    case "decay":
      return `Decay the rate over ${counted(remedy.epochs, "epoch")}`;
    case "stop":
      return `Stop after ${counted(remedy.epochs, "epoch")}`;
    case "degree":
      return `Use degree ${remedy.degree}`;
    case "l2":
      return remedy.l2 === 0 ? "Remove the L2 penalty" : `Set the L2 penalty to ${formatNumber(remedy.l2)}`;
    case "features":
      return `Use ${counted(remedy.count, "suggested feature")}`;
    default:
      return PLAIN_REMEDIES[remedy.kind];
  }
}

const PLAIN_REMEDIES = {
  "zero-start": "Start from 0",
  "random-start": "Start at random",
  "no-decay": "Remove the decay",
  momentum: "Add momentum",
  standardise: "Standardise",
  intercept: "Add an intercept",
  "own-past": "Add the target’s own past",
};

const VERDICT_STATUSES: Record<Verdict["kind"], string> = {
  better: "",
  untested: "",
  "no-better": "No clear gain",
  worse: "Worse than the naive guess",
  separable: "The classes can be separated",
  overfitting: "Overfitting",
  penalty: "The L2 penalty is too strong",
  shifted: "The validation examples differ",
  outlier: "One example dominates",
  "rare-answer": "Misses the rare answer",
};

/** `runName` is of the run that the verdict is about, if it is about one. */
export function wordVerdict({ kind, figures, remedy }: Verdict, runName?: string): Wording {
  const { standing, tried, worstShare, inTraining, rare } = figures;
  const clauses = [
    kind === "separable" && "the weights grow without end",
    standing &&
      `${runName ? `${runName}’s ` : ""}${wordContest(standing, kind === "worse" ? "the guess’s" : "the naive guess’s")}`,
    inTraining && `in training they are ${figure(inTraining.model)} and ${figure(inTraining.naive)}`,
    kind === "outlier" &&
      worstShare &&
      `that example makes ${formatPercent(worstShare)} of the squared error`,
    rare &&
      `it catches ${formatCount(rare.caught)} of the ${formatCount(rare.count)} “${rare.answer}”, and the naive guess ${formatCount(rare.caughtByNaive)}`,
    tried && remedy && `${cureOf(remedy)} ${wordGain(tried)}`,
  ];
  const text = `${clauses.filter(Boolean).join("; ")}.`;
  const status = VERDICT_STATUSES[kind];
  return { status, rest: status ? `: ${text}` : runName ? text : text[0].toUpperCase() + text.slice(1) };
}

function cureOf(remedy: Remedy): string {
  if (remedy.kind === "l2")
    return remedy.l2 === 0 ? "removing the penalty" : `an L2 of ${formatNumber(remedy.l2)}`;
  if (remedy.kind === "degree") return `degree ${remedy.degree}`;
  if (remedy.kind === "stop") return "stopping earlier";
  if (remedy.kind === "own-past") return "adding the target’s past";
  return remedy.kind === "intercept" ? "an intercept" : "choosing other features";
}

const wordGain = ({ metric, gain }: Contest): string =>
  metric.isShare
    ? `makes ${formatPercent(gain)} fewer mistakes`
    : `cuts the ${metric.label} by ${formatPercent(gain)}`;

/** "validation RMSE is 3.99, 6% better than the naive guess’s 4.25" */
export function wordContest(result: Contest, rival: string): string {
  const { metric, set, count, before, after, gain, isNoise } = result;
  const [own, other] = [after, before].map((value) =>
    metric.isShare ? formatShare(value) : formatNumber(value),
  );
  const isPlain = isNoise || metric.isShare || gain < -1 || gain > 0.99;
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
