import { greatest } from "d3-array";
import type { Work } from "../../math/work";
import { judgedSet } from "../../problem/model";
import { penalties, richer, simpler } from "../../training/diagnosis/candidates";
import { type Contest, type Fitted, isClearGain, isLargeGain } from "../../training/diagnosis/held-out";
import type { Remedy } from "../../training/diagnosis/remedy";
import { isSeparable, type Verdict, verdictByScores } from "../../training/diagnosis/verdict";
import { scoresOf } from "../../training/predict";
import { suggestFeatures } from "../../training/studies/suggest";
import type { Metric } from "../../training/targets/target";
import { effectOf, modelOf, type Trained, unlessRefused } from "../trial";

/** Null if there is no exact solution and every run diverged. `onScores` gets what is known before any trial. */
export function* verdictOn(trained: Trained, onScores?: (soFar: Verdict) => void): Work<Verdict | null> {
  const model = yield* modelOf(trained);
  if (!model)
    return isSeparable(trained.task) ? { kind: "separable", run: null, figures: {}, remedy: null } : null;
  const plain = { ...(yield* verdictByScores(model)), run: model.runs[0]?.run.id ?? null, remedy: null };
  onScores?.(plain);
  const cure = yield* findCure(model, plain);
  if (!cure) return plain;
  return {
    ...plain,
    kind: cure.cause ?? plain.kind,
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

function* findCure(model: Trained & Fitted, { kind, figures: { standing } }: Verdict): Work<Cure | null> {
  const { task, dataset, setup, runs } = model;
  function* bestOf(
    remedies: Remedy[],
    isEnough = isClearGain,
    metric?: Metric,
  ): Work<Required<Omit<Cure, "cause">> | null> {
    const helpful = [];
    for (const remedy of remedies) {
      const tried = yield* effectOf(model, remedy.change, metric);
      if (tried && isEnough(tried)) helpful.push({ remedy, tried });
    }
    return greatest(helpful, ({ tried }) => tried.gain) ?? null;
  }
  if (kind === "separable") {
    // Any penalty makes an optimum, so the best of them need not also beat the run.
    const best = yield* bestOf(penalties(task, "stronger"), () => true);
    return best && { remedy: best.remedy };
  }
  if (!standing || standing.set === "train") return null;

  const freer = yield* bestOf(penalties(task, "weaker"));
  if (freer) return { ...freer, cause: "penalty" };
  if (kind !== "shifted" && fitsTrainingBetter(model)) {
    // A model that beats the naive guess is left alone, unless there is much to gain.
    const isSound = standing.gain > 0 && kind !== "outlier";
    const plainer = yield* bestOf(simpler(task, runs[0]?.trace), isSound ? isLargeGain : isClearGain);
    if (plainer) return { ...plainer, cause: isLargeGain(plainer.tried) ? "overfitting" : kind };
  }
  if (kind !== "worse" && kind !== "no-better") return null;
  const fuller = yield* bestOf(richer(task), isClearGain, standing.metric);
  const problem = !fuller && (yield* unlessRefused(suggestFeatures(dataset, setup.problem)))?.choice;
  if (!problem) return fuller;
  return yield* bestOf(
    [{ kind: "features", value: problem.features.length, change: { problem } }],
    isClearGain,
    standing.metric,
  );
}

/** A simpler model fits the training examples no better, so it can save a fifth only where this holds. */
function fitsTrainingBetter({ task, weights }: Fitted): boolean {
  const [scores, [{ key }]] = [scoresOf(task, weights), task.target.metrics];
  return (scores.train?.[key] ?? NaN) <= 0.8 * (scores[judgedSet(task.problem)[0]]?.[key] ?? NaN);
}
