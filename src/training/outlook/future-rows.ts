import type { Dataset } from "../../data/dataset";
import { isPresent } from "../../data/statistics";
import { rowOf } from "../../math/matrix";
import { onceEach } from "../../math/once";
import { dot } from "../../math/vector";
import { share, type Work } from "../../math/work";
import type { Problem } from "../../problem/problem";
import { furthestStep } from "../../problem/test-rows";
import type { Penalty } from "./fit-horizon";
import { fitHorizons } from "./horizons";
import { toFileUnits } from "./start";

/** For each test row, the outlook's value at its step, or NaN where a model's own prediction stands. Null if all do. */
export type Future = Float64Array | null;

const futuresOf = onceEach((_: Problem) => new Map<string, () => Work<Future>>());

/** Forecasts the test rows that have no recent reading before them. */
export function futureRows(dataset: Dataset, problem: Problem, penalty: Penalty): Work<Future> {
  const [known, key] = [futuresOf(problem), `${penalty.l1} ${penalty.l2} ${penalty.reduction}`];
  const future = known.get(key) ?? share(forecastRows(dataset, problem, penalty));
  known.set(key, future);
  return future();
}

export const withFuture = (predicted: Float64Array, future: Future): Float64Array =>
  future ? predicted.map((own, k) => (isPresent(future[k]) ? future[k] : own)) : predicted;

function* forecastRows(dataset: Dataset, problem: Problem, penalty: Penalty): Work<Future> {
  const { test } = problem.sets;
  if (!test?.stepsAhead?.some((step) => step > 0)) return null;
  const ahead = test.stepsAhead.map((step) => Math.min(step, furthestStep(dataset.table)));
  const steps = [...new Set(ahead.toSorted())].filter((step) => step > 0);
  const horizons = yield* fitHorizons(dataset, problem, penalty, steps);
  return Float64Array.from(ahead, (step, k) => {
    const horizon = step > 0 && (horizons[steps.indexOf(step)] ?? horizons.at(-1));
    if (!horizon) return NaN;
    const value = Math.max(dot(horizon.weights, rowOf(test.x, k)), horizon.band.floor);
    // Least squares on 0s and 1s estimates the probability of yes, but may stray past its ends.
    return problem.labels ? Math.min(1, Math.max(0, value)) : toFileUnits(problem.settings)(value);
  });
}
