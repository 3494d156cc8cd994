import type { ProblemSettings } from "../problem/problem";
import type { Experiment } from "./schema";

const shapeOf = ({ features, derived, degree, forecast, intercept }: ProblemSettings): string =>
  JSON.stringify([features, derived, degree, forecast?.lags, intercept]);

/** The experiment on another problem. A start placed by hand fits only a model of the same shape. */
export function onProblem(
  { problem: before, runs }: Pick<Experiment, "problem" | "runs">,
  problem: ProblemSettings,
): Pick<Experiment, "problem" | "runs"> {
  if (shapeOf(before) === shapeOf(problem)) return { problem, runs };
  return { problem, runs: runs.map((run) => (Array.isArray(run.init) ? { ...run, init: 0 } : run)) };
}

/**
 * Applies a change, keeping the target out of a table's features and putting it among a new forecast's.
 * Coming back to the target and kind of an `earlier` problem brings back its features.
 */
export function changeProblem(
  before: ProblemSettings,
  change: Partial<ProblemSettings>,
  earlier: ProblemSettings[] = [],
): ProblemSettings {
  const problem = { ...before, ...change };
  // What counts as yes belongs to one target.
  if (problem.target !== before.target && change.positive === undefined)
    problem.positive = earlier.findLast(({ target }) => target === problem.target)?.positive ?? null;
  const { target, features, derived, forecast } = problem;
  const asksTheSame = (other: ProblemSettings): boolean =>
    other.target === target && !other.forecast === !forecast;
  if (asksTheSame(before)) return problem;
  const known = earlier.findLast(asksTheSame);
  if (known) return { ...problem, features: known.features, derived: known.derived };
  if (forecast) return features.includes(target) ? problem : { ...problem, features: [...features, target] };
  return {
    ...problem,
    // The old target takes the new one's place, so that changing back undoes it.
    features: [...new Set(features.map((name) => (name === target ? before.target : name)))].filter(
      (name) => name !== target,
    ),
    derived: derived.filter((each) => !("column" in each) || each.column !== target),
  };
}
