import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { power } from "../../math/portable";
import { shuffleInto } from "../../math/random";
import { indices } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import { buildProblem } from "../../problem/build";
import { planProblem } from "../../problem/plan";
import type { Problem, ProblemSettings } from "../../problem/problem";
import { firstInput } from "../../problem/problem";
import { proposeFeatures } from "../../problem/propose-features";
import { findWindows } from "../../problem/windows";
import { crossValidate, FOLDS, type Fold, foldsOf } from "./cross-validation";

export interface Suggestion {
  problem: ProblemSettings;
  /** Cross-validated RMSE with no feature, after each addition, and with every candidate. */
  none: number;
  steps: { feature: string; rmse: number }[];
  all: number;
  candidates: number;
  examples: number;
}

/** An addition must lower the RMSE by this share; smaller gains are mostly luck. */
const WORTHWHILE = 0.001;

/** Chooses features and lags by forward selection, judged by cross-validation on training rows alone. */
export function* suggestFeatures(dataset: Dataset, settings: ProblemSettings): Work<Suggestion> {
  const { target, forecast } = settings;
  const sources = settings.derived.flatMap((derived) => (derived.kind === "hour" ? [] : derived.column));
  const features = [
    ...new Set([
      ...settings.features,
      ...sources,
      ...proposeFeatures(dataset, target, forecast, settings.missing),
    ]),
  ];
  const everything = withheld(dataset, { ...settings, features, derived: [], degree: 1, trainingSize: null });
  const pool = yield* asPart(buildProblem({ ...dataset, test: null }, everything), 0, 0.1);
  const examples = pool.sets.train.y.length;
  const order = forecast ? indices(examples) : shuffleInto(new Int32Array(examples), settings.seed);
  const folds = yield* asPart(foldsOf(pool.sets.train, order), 0.1, 0.3);
  const { lags, ...scores } = yield* asPart(search(pool, folds), 0.3, 1);
  const problem = {
    ...settings,
    features: scores.steps.map(({ feature }) => feature),
    derived: [],
    degree: 1,
    forecast: forecast && { ...forecast, lags },
  };
  return { problem, ...scores, candidates: features.length, examples };
}

/**
 * Fewer features lose fewer rows to missing values, which moves the split. So this holds out as many examples as
 * the most lenient choice would: whatever is suggested, its validation rows are among them.
 */
function withheld(dataset: Dataset, settings: ProblemSettings): ProblemSettings {
  const { forecast, holdout } = settings;
  const { target, windows } = planProblem(dataset, { ...settings, holdout: 0 });
  const most = findWindows(dataset, target, [], forecast && { ...forecast, lags: 1 }).targets.length;
  const [held, count] = [Math.ceil(holdout * most), windows.targets.length];
  if (count - held < 2 * FOLDS) {
    throw new InputError(
      `Suggesting features needs at least ${2 * FOLDS} complete training examples. Use more rows or a smaller validation share.`,
    );
  }
  return { ...settings, holdout: held / count };
}

function* search(
  { inputs, settings }: Problem,
  folds: Fold[],
): Work<Pick<Suggestion, "none" | "steps" | "all"> & { lags: number }> {
  const { features, intercept, forecast } = settings;
  const rmseOf = (chosen: string[], lags: number): number => {
    const columns = inputs.flatMap(({ source, lag }, j) =>
      lag < lags && chosen.includes(source) ? [j + firstInput({ intercept })] : [],
    );
    return crossValidate(folds, columns, intercept);
  };

  function* addOneByOne(lags: number): Work<Suggestion["steps"]> {
    const steps: Suggestion["steps"] = [];
    while (steps.length < features.length) {
      const chosen = steps.map(({ feature }) => feature);
      let best = { feature: "", rmse: Infinity };
      for (const [k, feature] of features.entries()) {
        const rmse = chosen.includes(feature) ? Infinity : rmseOf([...chosen, feature], lags);
        if (rmse < best.rmse) best = { feature, rmse };
        yield 1 - power(0.8, steps.length) * (1 - (0.2 * k) / features.length);
      }
      if (best.rmse >= (1 - WORTHWHILE) * (steps.at(-1)?.rmse ?? Infinity)) break;
      steps.push(best);
    }
    return steps;
  }

  const most = forecast?.lags ?? 1;
  let steps = yield* asPart(addOneByOne(most), 0, 0.7);
  let [lags, rmse] = [most, steps.at(-1)?.rmse ?? Infinity];
  for (let fewer = most - 1; fewer >= 1; fewer = Math.floor(fewer * 0.9)) {
    const shorter = rmseOf(
      steps.map(({ feature }) => feature),
      fewer,
    );
    if (shorter <= rmse) [lags, rmse] = [fewer, shorter];
    yield 0.7;
  }
  if (lags < most) steps = yield* asPart(addOneByOne(lags), 0.7, 1);
  return { lags, steps, none: rmseOf([], lags), all: rmseOf(features, most) };
}
