import { group, minIndex } from "d3-array";
import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { power } from "../../math/portable";
import { asPart, type Work } from "../../math/work";
import { buildProblem } from "../../problem/building/build";
import { planProblem } from "../../problem/building/plan";
import { findWindows } from "../../problem/building/windows";
import { splitExamples } from "../../problem/held-out/split";
import { firstInput, type Problem, type ProblemSettings } from "../../problem/problem";
import { proposeFeatures } from "../../problem/proposing/propose-features";
import { CrossValidation, FOLDS } from "./cross-validation";

export interface Suggestion {
  /** Derived features, the degree and all else stay as they are. */
  choice: Pick<ProblemSettings, "features" | "forecast">;
  /** Cross-validated RMSE with no feature, after each addition, and with every candidate. The last is NaN until the end. */
  none: number;
  steps: { feature: string; rmse: number }[];
  all: number;
  candidates: number;
  examples: number;
}

type Choices = Pick<Suggestion, "none" | "steps" | "all"> & { lags: number };

/** An addition must lower the RMSE by this share; smaller gains are mostly luck. */
const WORTHWHILE = 0.001;

/** Chooses features and lags by forward selection, judged by cross-validation on training rows alone. */
export function* suggestFeatures(
  dataset: Dataset,
  settings: ProblemSettings,
  onChoice: (soFar: Suggestion) => void = () => {},
): Work<Suggestion> {
  if (settings.classes)
    throw new InputError("Features are suggested for “How much?” and for yes or no only.");
  const { target, forecast } = settings;
  const sources = settings.derived.flatMap((derived) => ("column" in derived ? derived.column : []));
  const features = [
    ...new Set([
      ...settings.features,
      ...sources,
      ...proposeFeatures(dataset, target, forecast, settings.missing),
    ]),
  ];
  if (features.length === 0) throw new InputError("This data has no column that could be a feature.");
  const everything = withheld(dataset, { ...settings, features, derived: [], degree: 1, trainingSize: null });
  const pool = yield* asPart(buildProblem({ ...dataset, test: null }, everything), 0, 0.1);
  const examples = pool.sets.train.y.length;
  const empty = yield* asPart(
    CrossValidation.of(pool.sets.train, pool.folds(FOLDS), settings.intercept),
    0.1,
    0.3,
  );
  const suggestionOf = ({ lags, ...scores }: Choices): Suggestion => ({
    choice: {
      features: scores.steps.map(({ feature }) => feature),
      forecast: forecast && { ...forecast, lags },
    },
    ...scores,
    candidates: features.length,
    examples,
  });
  const searching = search(pool, empty, (choices) => onChoice(suggestionOf(choices)));
  return suggestionOf(yield* asPart(searching, 0.3, 1));
}

/**
 * Fewer features lose fewer rows to missing values, which moves the split. So this holds out as many examples as
 * the most lenient choice would: whatever is suggested, its validation rows are among them. Where that leaves too
 * few, it keeps those that the most lenient choice would train on if it had only as many as the strictest.
 */
function withheld(dataset: Dataset, settings: ProblemSettings): ProblemSettings {
  const { forecast, holdout } = settings;
  const plan = planProblem(dataset, { ...settings, holdout: 0 });
  const { targets } = plan.windows;
  const lenient = findWindows(plan.dataset, plan.target, [], forecast && { ...forecast, lags: 1 });
  const [count, most] = [targets.length, lenient.targets.length];
  let kept = count - Math.ceil(holdout * most);
  if (kept < 2 * FOLDS) {
    const fewest = count - Math.ceil(holdout * count);
    const { train } = splitExamples(lenient, { ...settings, holdout: (most - fewest) / most }, dataset.table);
    const safe = new Set(train.map((k) => lenient.targets[k]));
    kept = targets.filter((target) => safe.has(target)).length;
  }
  if (kept < 2 * FOLDS) {
    throw new InputError(
      `Suggesting features needs at least ${2 * FOLDS} training examples that have every candidate and that no choice could move into validation. There are ${kept}. Use more rows or a smaller validation share.`,
    );
  }
  return { ...settings, holdout: (count - kept) / count };
}

function* search(
  { inputs, settings }: Problem,
  empty: CrossValidation,
  onChoice: (choices: Choices) => void,
): Work<Choices> {
  const none = empty.rmse;
  const columns = inputs.map(({ source, lag }, j) => ({ source, lag, index: j + firstInput(settings) }));
  const indicesOf = (some: typeof columns): number[] => some.map(({ index }) => index);

  function* addOneByOne(lags: number): Work<Choices["steps"]> {
    const usable = columns.filter(({ lag }) => lag < lags);
    const fit = yield* empty.only(indicesOf(usable));
    const bySource = group(usable.keys(), (k) => usable[k].source);
    const left = new Set(settings.features);
    const steps: Choices["steps"] = [];
    while (left.size > 0) {
      // Nobody knows how many will be worthwhile. Usually it is few, and at most it is all.
      const progress = (1 - power(0.8, steps.length) + steps.length / settings.features.length) / 2;
      const features = [...left];
      const groups = features.map((feature) => bySource.get(feature) ?? []);
      const rmses = yield* asPart(fit.rmsesWith(groups), progress, progress);
      const k = minIndex(rmses);
      const best = { feature: features[k], rmse: rmses[k] };
      if (best.rmse >= (1 - WORTHWHILE) * (steps.at(-1)?.rmse ?? Infinity)) break;
      steps.push(best);
      left.delete(best.feature);
      onChoice({ none, steps, lags, all: NaN });
      yield* asPart(fit.use(groups[k]), progress, progress);
    }
    return steps;
  }

  /** The best number of lags for these features. One fit passes through them all, from the newest step back. */
  function* bestLags(steps: Choices["steps"], most: number): Work<number> {
    const chosen = columns.filter(({ source }) => steps.some(({ feature }) => feature === source));
    const fit = yield* empty.only(indicesOf(chosen));
    const rmses = [none];
    for (let lag = 0; lag < most - 1; lag++) {
      yield* fit.use(chosen.flatMap((column, k) => (column.lag === lag ? k : [])));
      rmses.push(fit.rmse);
    }
    let [lags, rmse] = [most, steps.at(-1)?.rmse ?? Infinity];
    for (let fewer = most - 1; fewer >= 1; fewer = Math.floor(fewer * 0.9))
      if (rmses[fewer] <= rmse) [lags, rmse] = [fewer, rmses[fewer]];
    return lags;
  }

  const most = settings.forecast?.lags ?? 1;
  let steps = yield* asPart(addOneByOne(most), 0, 0.6);
  const lags = most > 1 ? yield* asPart(bestLags(steps, most), 0.6, 0.6) : most;
  if (lags < most) steps = yield* asPart(addOneByOne(lags), 0.6, 0.7);
  const hasAll = lags === most && steps.length === settings.features.length;
  const all = hasAll
    ? steps[steps.length - 1].rmse
    : (yield* asPart(empty.rmsesWith([indicesOf(columns)]), 0.7, 1))[0];
  return { lags, steps, none, all };
}
