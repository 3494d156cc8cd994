import { least, max } from "d3-array";
import { square } from "../../math/portable";
import { difference, dot, rootMeanSquare } from "../../math/vector";
import type { Work } from "../../math/work";
import { judgedSet } from "../../problem/model";
import { outputsOf, predict, scoresOf, USUAL_THRESHOLD } from "../predict";
import { countOutcomes } from "../targets/outcomes";
import type { Task } from "../task";
import type { Trace } from "../trace";
import { lastWeights } from "./diagnose";
import { divergenceOf } from "./diverged";
import { type Contest, contest, FEWEST_TO_JUDGE, type Fitted, heldOutOf, isLargeGain } from "./held-out";
import {
  bestRemedy,
  type Means,
  penalties,
  richer,
  simpler,
  suggested,
  type Tried,
  weakerPenalties,
} from "./model-remedies";
import type { Remedy } from "./remedy";

/** How good the model is. How a run descended is its `Diagnosis`'s to say. */
export interface Verdict {
  kind:
    | "better"
    | "no-better"
    | "worse"
    | "untested"
    | "separable"
    | "overfitting"
    | "penalty"
    | "shifted"
    | "outlier"
    | "rare-answer";
  figures: {
    /** The naive guess (before) against the model (after). Null if there is no model to score. */
    standing: Contest | null;
    /** The model against what the remedy makes of it. */
    tried?: Contest;
    /** The share of the squared error that the worst example makes. */
    worstShare?: number;
    /** The errors of both on the training examples. */
    inTraining?: { model: number; naive: number };
    rare?: RareAnswer;
  };
  remedy: Remedy | null;
}

export interface RareAnswer {
  answer: string;
  count: number;
  caught: number;
  caughtByNaive: number;
}

/** What a verdict is about: the exact solution, or where there is none the run that predicts best. */
export function* modelOf(task: Task, traces: Trace[]): Work<Fitted | null> {
  if (task.best) return { task, weights: (yield* task.best()).weights };
  const [set] = judgedSet(task.problem);
  const [{ key }] = task.target.metrics;
  const ends = traces.filter((trace) => !divergenceOf(trace));
  const models = ends.map((trace) => ({ task, weights: lastWeights(trace), trace }));
  return least(models, ({ weights }) => scoresOf(task, weights)[set]?.[key]) ?? null;
}

/** What the model's own scores say, before any change has been tried. */
export function* verdictByScores(model: Fitted): Work<Verdict> {
  const standing = contest(yield* heldOutOf({ ...model, weights: null }), yield* heldOutOf(model));
  const verdict = (kind: Verdict["kind"], figures = {}): Verdict => ({
    kind,
    figures: { standing, ...figures },
    remedy: null,
  });
  if (isSeparable(model.task)) return verdict("separable");
  if (!standing || standing.set === "train" || standing.count < FEWEST_TO_JUDGE) return verdict("untested");
  const rare = missedAnswer(model);
  const unlike = unlikeTraining(model);
  if (unlike) return verdict(unlike.inTraining ? "shifted" : "outlier", unlike);
  if (standing.gain < 0 && !standing.isNoise) return verdict("worse", { rare });
  return verdict(rare ? "rare-answer" : standing.isNoise ? "no-better" : "better", { rare });
}

const isSeparable = ({ model, reference }: Task): boolean =>
  model === reference.model && reference.separation === "complete";

/** The verdict once trials have looked for a cause, and a cure. */
export function* verdictAfterTrials(model: Fitted, plain: Verdict, means: Means): Work<Verdict> {
  const { kind, figures } = plain;
  const { standing } = figures;
  const cured = ({ remedy, result }: Tried, cause = kind): Verdict => ({
    kind: cause,
    figures: { ...figures, tried: result },
    remedy,
  });
  if (kind === "separable") {
    // Any penalty makes an optimum, so the best of them need not also beat the run.
    const candidates = penalties(model).filter(({ l2 }) => l2 > 0);
    const best = yield* bestRemedy(model, candidates, means, { isEnough: () => true });
    return { ...plain, remedy: best?.remedy ?? candidates[1] };
  }
  if (!standing || standing.set === "train") return plain;

  const freer = yield* bestRemedy(model, weakerPenalties(model), means);
  if (freer) return cured(freer, "penalty");
  // A model that beats the naive guess is left alone, unless there is much to gain.
  const isEnough = standing.gain > 0 && kind !== "outlier" ? isLargeGain : undefined;
  const mayOverfit = kind !== "shifted" && fitsTrainingBetter(model);
  const plainer = mayOverfit && (yield* bestRemedy(model, simpler(model), means, { isEnough }));
  if (plainer) return cured(plainer, isLargeGain(plainer.result) ? "overfitting" : kind);
  if (kind !== "worse" && kind !== "no-better") return plain;
  const by = { metric: standing.metric };
  const fuller =
    (yield* bestRemedy(model, richer(model), means, by)) ??
    (yield* bestRemedy(model, yield* suggested(means), means, by));
  return fuller ? cured(fuller) : plain;
}

/** A simpler model fits the training examples no better, so it can save a fifth only where this holds. */
function fitsTrainingBetter({ task, weights }: Fitted): boolean {
  const scores = scoresOf(task, weights);
  const [{ key }] = task.target.metrics;
  return (scores.train?.[key] ?? NaN) <= 0.8 * (scores[judgedSet(task.problem)[0]]?.[key] ?? NaN);
}

/** An RMSE is far worse at this many times another. */
const FAR_WORSE = 2;
/** One example is to blame for this share of the squared error. */
const DOMINANT = 1 / 3;
/** Among fewer examples, one often has that share by chance. */
const FEWEST_TO_BLAME = 20;

/** Whether the validation examples themselves are why a quantity's error is far worse there: one of them, or the lot. */
function unlikeTraining({
  task,
  weights,
}: Fitted): Pick<Verdict["figures"], "worstShare" | "inTraining"> | null {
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
    return { inTraining: { model: ofModel.train?.rmse ?? NaN, naive: ofNaive.train?.rmse ?? NaN } };
  }
  const worstShare = worstShareOf(errors);
  return worstShare >= DOMINANT ? { worstShare } : null;
}

const worstShareOf = (errors: Float64Array): number => (max(errors, square) ?? 0) / dot(errors, errors);

/** An answer is rare below this share. */
const RARE = 0.25;

/** Accuracy flatters a model that catches under half of a rare answer, or less of it than the naive guess does. */
function missedAnswer({ task, weights, threshold = USUAL_THRESHOLD }: Fitted): RareAnswer | undefined {
  const { labels } = task.problem;
  if (task.target.kind !== "yes-or-no" || !labels) return undefined;
  const [, { x, y, naive }] = judgedSet(task.problem);
  const [own, guess] = [
    countOutcomes(predict(task, x, weights), y, threshold),
    countOutcomes(naive, y, USUAL_THRESHOLD),
  ];
  const [yeses, noes] = [own.hits + own.misses, own.rejections + own.falseAlarms];
  const [answer, count, found] =
    yeses < noes ? ([labels.yes, yeses, "hits"] as const) : ([labels.no, noes, "rejections"] as const);
  const [caught, caughtByNaive] = [own[found], guess[found]];
  const isMissed = count < RARE * (yeses + noes) && caught < Math.max(count / 2, caughtByNaive);
  return isMissed ? { answer, count, caught, caughtByNaive } : undefined;
}
