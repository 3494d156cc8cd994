import { HOW_MUCH, type ProblemSettings, questionOf } from "../problem/problem";

const isThreshold = ({ positive }: ProblemSettings): boolean =>
  positive !== null && typeof positive === "object";

/**
 * Applies a change, keeping the target out of a table's features and putting it among a new forecast's.
 * Coming back to the target and kind of an `earlier` problem brings back its question, threshold, lags and features.
 */
export function changeProblem(
  before: ProblemSettings,
  change: Partial<ProblemSettings>,
  earlier: ProblemSettings[] = [],
): ProblemSettings {
  // A new question replaces the whole of the old one, and each target has its own.
  const isAsked = change.positive !== undefined || change.classes !== undefined;
  const problem = { ...before, ...(isAsked && HOW_MUCH), ...change };
  if (problem.target !== before.target) {
    const asked = earlier.findLast(({ target }) => target === problem.target);
    Object.assign(problem, questionOf(asked ?? (isAsked ? problem : HOW_MUCH)));
  } else if (isThreshold(problem) && !isThreshold(before))
    problem.positive = (
      earlier.findLast((other) => other.target === problem.target && isThreshold(other)) ?? problem
    ).positive;
  if (problem.forecast && !before.forecast)
    problem.forecast = earlier.findLast((other) => other.forecast)?.forecast ?? problem.forecast;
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
