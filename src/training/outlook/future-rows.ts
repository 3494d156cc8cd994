import { sum } from "d3-array";
import type { Dataset } from "../../data/dataset";
import { isPresent } from "../../data/statistics";
import { rowOf } from "../../math/matrix";
import { onceEach } from "../../math/once";
import { dot } from "../../math/vector";
import { share, type Work } from "../../math/work";
import { type Problem, whether } from "../../problem/problem";
import { furthestStep } from "../../problem/test-set/test-rows";
import type { Penalty } from "./fit-horizon";
import { fitHorizons } from "./horizons";
import { toFileUnits } from "./start";

/** For each test row, the outlook's predictions at its step, or NaN where a model's own prediction stands. Null if all do. */
export type Future = Float64Array | null;

const futuresOf = onceEach((_: Problem) => new Map<string, () => Work<Future>>());

/** Forecasts the test rows that have no recent reading before them. */
export function futureRows(dataset: Dataset, problem: Problem, penalty: Penalty): Work<Future> {
  const [known, key] = [futuresOf(problem), `${penalty.l1} ${penalty.l2} ${penalty.reduction}`];
  const forecast = problem.settings.classes ? forecastClasses : forecastRows;
  const future = known.get(key) ?? share(forecast(dataset, problem, penalty));
  known.set(key, future);
  return future();
}

export const withFuture = (predicted: Float64Array, future: Future): Float64Array =>
  future ? predicted.map((own, k) => (isPresent(future[k]) ? future[k] : own)) : predicted;

/** Each class is forecast as yes or no, and their probabilities are scaled to add up to 1. */
function* forecastClasses(dataset: Dataset, problem: Problem, penalty: Penalty): Work<Future> {
  const each: Float64Array[] = [];
  for (const name of problem.labels?.names ?? []) {
    const settings = { ...problem.settings, ...whether(name) };
    const future = yield* forecastRows(dataset, { ...problem, settings }, penalty);
    if (!future) return null;
    each.push(future);
  }
  const rows = Array.from(each[0], (_, row) => {
    const total = sum(each, (future) => future[row]);
    return each.map((future) => (total > 0 ? future[row] / total : future[row] + 1 / each.length));
  });
  return Float64Array.from(rows.flat());
}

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
