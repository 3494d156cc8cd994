import type { ProblemSettings } from "../problem/problem";
import { LINEAR } from "../training/models/model";
import type { Experiment, Run } from "./schema";

type Shaped = Pick<Experiment, "problem" | "model">;

const shapeOf = ({
  problem: { features, derived, degree, forecast, intercept },
  model = LINEAR,
}: Shaped): string => JSON.stringify([features, derived, degree, forecast?.lags, intercept, model]);

/** The experiment on another problem or model. A start placed by hand fits only a model of the same shape. */
export function onProblem(
  before: Shaped & Pick<Experiment, "runs">,
  problem: ProblemSettings,
  model = before.model ?? LINEAR,
): Shaped & Pick<Experiment, "runs"> {
  const isAlike = shapeOf(before) === shapeOf({ problem, model });
  const init = model.kind === "network" ? "random" : 0;
  const started = (run: Run): Run => (Array.isArray(run.init) ? { ...run, init } : run);
  return { problem, model, runs: isAlike ? before.runs : before.runs.map(started) };
}

/** Whether runs that suit the one setup may fail on the other. Otherwise their rates are the user's to change. */
export function mayUpsetRuns(before: Shaped, after: Shaped): boolean {
  const isTouchy = ({ problem, model }: Shaped): boolean => model?.kind === "network" || problem.degree > 1;
  const sizeAndKind = ({ problem }: Shaped): string => `${problem.trainingSize} ${problem.positive === null}`;
  return isTouchy(before) || isTouchy(after) || sizeAndKind(before) !== sizeAndKind(after);
}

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
  const problem = { ...before, ...change };
  // What counts as yes belongs to one target.
  if (problem.target !== before.target)
    problem.positive =
      (earlier.findLast(({ target }) => target === problem.target) ?? change).positive ?? null;
  else if (isThreshold(problem) && !isThreshold(before))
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
