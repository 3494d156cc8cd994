import { max } from "d3-array";
import { formatNumber, formatPercent } from "../../math/format";
import { square } from "../../math/portable";
import { difference, dot } from "../../math/vector";
import type { Work } from "../../math/work";
import { outputsOf } from "../predict";
import type { Diagnosis } from "./diagnosis";
import type { Evidence } from "./evidence";
import { manyColumns } from "./many-columns";
import { FEWEST_TO_JUDGE, naiveRmse, rmseOn } from "./rmse";

// Verdicts on a validation error far above the training error, which more training would not mend.

/** Validation RMSE is far worse at this many times training RMSE. */
const FAR_WORSE = 2;
/** One example is to blame for this share of the squared error. */
const DOMINANT = 1 / 3;

export function* farWorseOnValidation(evidence: Evidence, overfit: Diagnosis | null): Work<Diagnosis | null> {
  const unlike = unlikeTraining(evidence);
  if (unlike?.verdict === "shifted") return unlike;
  const crowded = yield* manyColumns(evidence);
  // One example may explain the validation score while the columns overfit too.
  if (unlike && crowded) {
    const sentence = `${unlike.sentence} The many columns also overfit, which a cross-validated L2 would lessen.`;
    return { ...unlike, sentence, remedy: crowded.remedy };
  }
  return crowded ?? unlike ?? overfit ?? memorising(evidence);
}

interface Comparison {
  train: number;
  validation: number;
}

const isFarWorse = ({ train, validation }: Comparison): boolean => validation > FAR_WORSE * train;

const inWords = ({ train, validation }: Comparison): string =>
  `validation RMSE is ${formatNumber(validation, 3)} against ${formatNumber(train, 3)} in training`;

/** The two RMSEs of a run whose validation is far worse; otherwise null. */
function farWorse({ task, weights }: Evidence): Comparison | null {
  if ((task.moments.validation?.count ?? 0) < FEWEST_TO_JUDGE) return null;
  const rmse = { train: rmseOn(task, "train", weights), validation: rmseOn(task, "validation", weights) };
  // Two errors that are both next to nothing may have any ratio.
  const matters = rmse.validation > 0.01 * naiveRmse(task.problem, "train") + 1e-12 * task.scales.targetSize;
  return matters && isFarWorse(rmse) ? rmse : null;
}

/** The validation examples themselves are the cause: one of them, or the lot. */
function unlikeTraining(evidence: Evidence): Diagnosis | null {
  const { problem } = evidence.task;
  const rmse = farWorse(evidence);
  if (!rmse || !problem.sets.validation) return null;
  const { x, y, naive } = problem.sets.validation;
  const errors = difference(outputsOf(evidence.task.model, x, evidence.weights), y);
  const share = worstShare(errors);
  const guess = { train: naiveRmse(problem, "train"), validation: naiveRmse(problem, "validation") };
  const guessWithoutWorst = guess.validation * Math.sqrt(1 - worstShare(difference(naive, y)));
  const growth = ({ train, validation }: Comparison): number => validation / train;

  if (isFarWorse({ ...guess, validation: guessWithoutWorst }) && growth(rmse) < FAR_WORSE * growth(guess)) {
    const opening = problem.settings.forecast
      ? "The validation period differs"
      : "The validation rows differ";
    return {
      verdict: "shifted",
      sentence: `${opening}: ${inWords(rmse)}, but the naive guess’s also goes from ${formatNumber(guess.train, 3)} to ${formatNumber(guess.validation, 3)}.`,
      remedy: null,
    };
  }
  if (share < DOMINANT) return null;
  return {
    verdict: "outlier",
    sentence: `One example dominates: ${inWords(rmse)}, and ${formatPercent(share)} of its squared error comes from that example.`,
    remedy: null,
  };
}

const worstShare = (errors: Float64Array): number => (max(errors, square) ?? 0) / dot(errors, errors);

/** Overfitting that stopping early would not cure. */
function memorising(evidence: Evidence): Diagnosis | null {
  const rmse = farWorse(evidence);
  return (
    rmse && {
      verdict: "overfitting",
      sentence: `The fit does not carry over to new examples: ${inWords(rmse)}.`,
      remedy: { label: "Suggest features", suggest: true },
    }
  );
}
