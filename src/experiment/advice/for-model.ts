import { share, type Work } from "../../math/work";
import { judgedSet } from "../../problem/model";
import { curvesOf, curvier, richer, roughPenalties, simpler } from "../../training/diagnosis/candidates";
import { type Contest, type Fitted, isClearGain, isLargeGain } from "../../training/diagnosis/held-out";
import { missedAnswer } from "../../training/diagnosis/missed-answer";
import type { Remedy } from "../../training/diagnosis/remedy";
import { isSeparable, type Verdict, verdictByScores } from "../../training/diagnosis/verdict";
import { scoresOf } from "../../training/predict";
import { changedModel, modelOf, type Trained } from "../trial";
import { cleanings, endsUnlikeness, helpfulLogarithms, validationPeriod } from "./for-data";
import { confirmed, featureChoices, hasManyWeights, penaltyChoices } from "./for-weights";
import { isSureGain, NOTICEABLE, Trials, type Tried } from "./trials";

/** Null if there is no exact solution and every run diverged. `onScores` gets what is known before any trial. */
export function* verdictOn(trained: Trained, onScores?: (soFar: Verdict) => void): Work<Verdict | null> {
  const model = yield* modelOf(trained);
  if (!model)
    return isSeparable(trained.task) ? { kind: "separable", run: null, figures: {}, remedy: null } : null;
  const plain = { ...(yield* verdictByScores(model)), run: model.runs[0]?.run.id ?? null, remedy: null };
  if (plain.kind === "shifted") plain.figures.period = validationPeriod(model)?.period;
  onScores?.(plain);
  const cure = yield* findCure(new Trials(model), plain);
  const kind = cure?.cause ?? plain.kind;
  if (!cure || (kind === "rare-answer" && !(yield* catchesMore(model, cure.remedy, plain)))) return plain;
  return {
    ...plain,
    kind,
    figures: { ...plain.figures, tried: cure.tried },
    remedy: cure.remedy,
  };
}

interface Cure {
  remedy: Remedy;
  tried?: Contest;
  /** What the trial shows to have been wrong, where the scores could not. */
  cause?: Verdict["kind"];
}

/** Causes come before gains, and faults in the data before those of the model. */
function* findCure(trials: Trials, { kind, figures: { standing } }: Verdict): Work<Cure | null> {
  const { model } = trials;
  const { task, runs } = model;
  const [penaltiesFound, featuresFound] = [share(penaltyChoices(trials)), share(featureChoices(trials))];
  function* penalties(side: "weaker" | "stronger"): Work<Remedy[]> {
    const isWeaker = ({ kind, value = 0 }: Remedy): boolean =>
      value < task.settings[kind === "l1" ? kind : "l2"];
    const remedies = (yield* penaltiesFound()).map(({ remedy }) => remedy);
    return remedies.filter((remedy) => isWeaker(remedy) === (side === "weaker"));
  }
  if (kind === "separable") {
    // Any penalty makes an optimum, so the best of them need not also beat the run.
    const ridges = (yield* penalties("stronger")).filter((remedy) => remedy.kind === "l2");
    // Two examples are too few to tune on.
    const choices = ridges.length > 0 ? ridges : roughPenalties(task).filter(({ value }) => value !== 0);
    const best = yield* trials.bestOf(choices, () => true);
    return best && { remedy: best.remedy };
  }
  if (!standing) return null;
  if (standing.set === "train") {
    // Any curve fits its own examples better, so one is offered only where a line learns nothing, as of exclusive or.
    const isBlind = task.best && task.problem.settings.degree === 1 && standing.gain < NOTICEABLE;
    return isBlind ? yield* trials.firstOf(curvesOf(task, 2), isLargeGain, standing.metric) : null;
  }

  // A model that beats the naive guess is called overfitted only if there is much to gain.
  const isEnough = standing.gain > 0 && kind !== "outlier" ? isLargeGain : isClearGain;
  function* simplify(): Work<Tried | null> {
    if (!fitsTrainingBetter(model)) return null;
    return yield* trials.bestOf(
      [...simpler(task, runs[0]?.trace), ...(yield* penalties("stronger"))],
      isEnough,
    );
  }
  const simplified = share(simplify());

  const cleaned = yield* cleanings(trials);
  const cleaner = cleaned.find(({ tried }) => isClearGain(tried));
  if (cleaner) {
    // Any change of examples shakes an overfitted model, so the readings are to blame only if cleaning does more.
    const rival = yield* simplified();
    if (rival && isLargeGain(rival.tried) && rival.tried.gain > cleaner.tried.gain)
      return { ...rival, cause: "overfitting" };
    if (isLargeGain(cleaner.tried)) return { ...cleaner, cause: "doubtful" };
  }
  if (kind === "outlier" || kind === "shifted") {
    // Faults among the held-out examples do the model no harm, but they spoil its score.
    for (const each of cleaned)
      if (sparesMuch(model, each.tried) && (yield* endsUnlikeness(trials, each.remedy)))
        return { ...each, cause: "doubtful" };
  }
  // A small gain is worth a click, but is not why the model stands where it does.
  if (cleaner) return cleaner;
  if (task.settings.l1 > 0 || task.settings.l2 > 0) {
    const freer = yield* trials.bestOf(yield* penalties("weaker"));
    if (freer) return { ...freer, cause: "penalty" };
  }
  if (kind === "shifted") {
    // With a limit on their number, the training examples would move back in time too.
    const remedy = task.problem.settings.trainingSize === null && validationPeriod(model)?.remedy;
    return remedy && (yield* endsUnlikeness(trials, remedy)) ? { remedy } : null;
  }

  const plainer = yield* simplified();
  if (plainer && isLargeGain(plainer.tried)) return { ...plainer, cause: "overfitting" };
  const better = (yield* helpfulLogarithms(trials)) ?? plainer;
  if (better) return better;
  if (kind === "worse" || kind === "no-better" || (kind === "rare-answer" && standing.isNoise)) {
    const fuller =
      (yield* trials.bestOf(richer(task), isClearGain, standing.metric)) ??
      (yield* trials.bestOf(
        (yield* featuresFound()).map(({ remedy }) => remedy),
        isClearGain,
        standing.metric,
      ));
    const found = fuller ?? (yield* trials.firstOf(curvier(task), isClearGain, standing.metric));
    if (found) return found;
  }
  // Small gains mean nothing on a few examples, or on a fit that is all but perfect.
  if (kind === "untested" || standing.gain > 0.999) return null;
  const leaner =
    task.best && hasManyWeights(trials)
      ? ((yield* confirmed(trials, yield* penaltiesFound())) ??
        (yield* confirmed(trials, yield* featuresFound())))
      : null;
  return leaner ?? cleaned.find(({ tried }) => isSureGain(tried)) ?? null;
}

/** A lower log loss is no remedy for a rare answer that is missed as often as before. */
function* catchesMore(model: Trained, { change }: Remedy, { figures: { rare } }: Verdict): Work<boolean> {
  const after = yield* changedModel(model, change);
  if (!after || !rare) return false;
  const still = missedAnswer(after);
  return still?.answer !== rare.answer || still.caught / still.count > rare.caught / rare.count;
}

/** A simpler model fits the training examples no better, so it can save a fifth only where this holds. */
function fitsTrainingBetter({ task, weights }: Fitted): boolean {
  const [scores, [{ key }]] = [scoresOf(task, weights), task.target.metrics];
  return (scores.train?.[key] ?? NaN) <= 0.8 * (scores[judgedSet(task.problem)[0]]?.[key] ?? NaN);
}

/** Whether the same model's error is a fifth lower on the examples that a change keeps. */
const sparesMuch = ({ task, weights }: Fitted, { set, metric, before }: Contest): boolean =>
  before <= 0.8 * (scoresOf(task, weights)[set]?.[metric.key] ?? NaN);
