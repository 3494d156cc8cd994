import { max } from "d3-array";
import { square } from "../../math/portable";
import { difference, dot, rootMeanSquare } from "../../math/vector";
import type { Work } from "../../math/work";
import { descriptorOf } from "../models/descriptor";
import { outputsOf, scoresOf } from "../predict";
import type { Task } from "../task";
import { type Contest, contest, FEWEST_TO_JUDGE, type Fitted, heldOutOf } from "./held-out";
import { type MissedAnswer, missedAnswer } from "./missed-answer";
import type { Remedy } from "./remedy";

type Standing = "better" | "no-better" | "worse" | "untested";
type Cause = "separable" | "doubtful" | "overfitting" | "penalty" | "shifted" | "outlier" | "rare-answer";

/** How good the model is. How a run descended is its `Diagnosis`'s to say. */
export interface Verdict {
  kind: Standing | Cause;
  /** The run that it is about; null for the exact solution. */
  run: number | null;
  figures: Figures;
  remedy: Remedy | null;
}

interface Figures {
  /** The naive guess (before) against the model (after), and the model against what the remedy makes of it. */
  standing?: Contest | null;
  tried?: Contest;
  /** The share of the squared error that the worst example makes. */
  worstShare?: number;
  /** The time that the validation examples span, in words, where they are the latest. */
  period?: string;
  /** Of a model that learns a logarithm, whose remedies are judged by it. */
  rmsle?: number;
  inTraining?: { model?: number; naive?: number };
  rare?: MissedAnswer;
}

export const isSeparable = ({ model, reference }: Task): boolean =>
  !reference && descriptorOf(model.settings).isLinear;

/** What the model's own scores say, before any change has been tried. */
export function* verdictByScores(model: Fitted): Work<Pick<Verdict, "kind" | "figures">> {
  const standing = contest(yield* heldOutOf(model, "naive"), yield* heldOutOf(model));
  if (isSeparable(model.task)) return { kind: "separable", figures: { standing } };
  if (!standing || standing.set === "train" || standing.count < FEWEST_TO_JUDGE)
    return { kind: "untested", figures: { standing } };
  const { rmsle } = scoresOf(model.task, model.weights)[standing.set] ?? {};
  const figures = { standing, rmsle, rare: missedAnswer(model), ...unlikeTraining(model) };
  if (figures.inTraining || figures.worstShare)
    return { kind: figures.inTraining ? "shifted" : "outlier", figures };
  if (standing.gain < 0 && !standing.isNoise) return { kind: "worse", figures };
  return { kind: figures.rare ? "rare-answer" : standing.isNoise ? "no-better" : "better", figures };
}

/** An RMSE is far worse at this many times another. */
const FAR_WORSE = 2;
/** One example is to blame for this share of the squared error. */
const DOMINANT = 1 / 3;
/** Among fewer examples, one often has that share by chance. */
const FEWEST_TO_BLAME = 20;

/** Whether the validation examples themselves are why a quantity's error is far worse there: one of them, or the lot. */
function unlikeTraining({ task, weights }: Fitted): Figures | null {
  const { problem, model, target, scales } = task;
  const { train, validation } = problem.sets;
  if (target.kind !== "quantity" || !validation || validation.y.length < FEWEST_TO_BLAME) return null;
  const [errors, guessErrors] = [outputsOf(model, validation.x, weights), validation.naive].map((predicted) =>
    difference(predicted, validation.y),
  );
  const [was, guessWas] = [outputsOf(model, train.x, weights), train.naive].map((predicted) =>
    rootMeanSquare(difference(predicted, train.y)),
  );
  const [is, guessIs] = [errors, guessErrors].map(rootMeanSquare);
  // Two errors that are both next to nothing may have any ratio.
  if (is <= Math.max(FAR_WORSE * was, 0.01 * guessWas + 1e-12 * scales.targetSize)) return null;
  const isGuessFarWorse = guessIs * Math.sqrt(1 - worstShareOf(guessErrors)) > FAR_WORSE * guessWas;
  if (isGuessFarWorse && is / was < (FAR_WORSE * guessIs) / guessWas) {
    const [ofModel, ofNaive] = [scoresOf(task, weights), target.scoreNaive(problem)];
    return { inTraining: { model: ofModel.train?.rmse, naive: ofNaive.train?.rmse } };
  }
  const worstShare = worstShareOf(errors);
  return worstShare >= DOMINANT ? { worstShare } : null;
}

const worstShareOf = (errors: Float64Array): number => (max(errors, square) ?? 0) / dot(errors, errors);
