import { range } from "d3-array";
import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { bounds, rootMeanSquare } from "../../math/vector";
import { finish } from "../../math/work";
import { buildProblem } from "../../problem/building/build";
import { DEFAULT_HOLDOUT, type ProblemSettings } from "../../problem/problem";
import { withCalendar } from "../../problem/proposing/propose-calendar";
import { isKnownInTest, proposeFeatures } from "../../problem/proposing/propose-features";
import { furthestStep } from "../../problem/test-set/test-rows";
import { fitHorizons } from "./horizons";

const HORIZONS_TRIED = 6;

/**
 * Where the test file has times but not the target's readings: a table on the trend, the calendar and what else that
 * file knows, unless the proposed forecast validates better over as many steps.
 */
export function suitedToFuture(dataset: Dataset, proposed: ProblemSettings): ProblemSettings {
  const { target, forecast, derived } = proposed;
  if (!dataset.testTable?.clock || derived.length > 0 || isKnownInTest(dataset, target)) return proposed;
  const missing = forecast ? "fill" : proposed.missing;
  const features = (forecast ? proposeFeatures(dataset, target, null, missing) : proposed.features).filter(
    (name) => isKnownInTest(dataset, name),
  );
  const { problem, rmse } = withCalendar(dataset, { ...proposed, forecast: null, features, missing });
  // An outlook on classes has no RMSE to compare.
  return rmse < (forecast && !proposed.classes ? outlookRmse(dataset, proposed) : Infinity)
    ? problem
    : proposed;
}

/** On validation examples, at horizons spread over the test rows'; Infinity if those reach too far. */
function outlookRmse(dataset: Dataset, settings: ProblemSettings): number {
  try {
    const problem = finish(
      buildProblem(dataset, { ...settings, holdout: settings.holdout || DEFAULT_HOLDOUT }),
    );
    const { test } = problem.sets;
    const furthest = Math.max(1, bounds(test?.stepsAhead ?? [1])[1]);
    if (!test || furthest > furthestStep(dataset.table)) return Infinity;
    const steps = range(HORIZONS_TRIED).map((k) => Math.ceil((furthest * (k + 0.5)) / HORIZONS_TRIED));
    const horizons = finish(fitHorizons(dataset, problem, { l1: 0, l2: 0, reduction: "mean" }, steps));
    return rootMeanSquare(Float64Array.from(steps, (_, k) => horizons[k]?.trial?.rmse ?? Infinity));
  } catch (error) {
    if (error instanceof InputError) return Infinity;
    throw error;
  }
}
