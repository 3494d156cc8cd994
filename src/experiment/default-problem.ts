import { type Dataset, findColumn } from "../data/dataset";
import type { ProblemSettings } from "../problem/problem";
import { proposeForecast } from "../problem/propose";
import { proposeFeatures } from "../problem/propose-features";
import { proposeTarget, type TargetGuess } from "../problem/propose-target";
import { usualPositive } from "../problem/target";
import type { GivenProblem } from "./problem-schema";

export const guessTarget = (dataset: Dataset, { features, positive }: GivenProblem): TargetGuess =>
  proposeTarget(dataset, features, typeof positive !== "object");

/** Proposes whatever is not given, and spells column names as the file does. */
export function proposeProblem(dataset: Dataset, given: GivenProblem): ProblemSettings {
  const asInFile = (name: string): string => findColumn(dataset.table.columns, name)?.name ?? name;
  const target = asInFile(given.target ?? guessTarget(dataset, given).target);
  const column = findColumn(dataset.table.columns, target);
  const positive = given.positive === undefined && column ? usualPositive(column) : (given.positive ?? null);
  const isImplied = given.target === undefined && target === dataset.impliedTarget;
  const forecast =
    given.forecast === undefined
      ? proposeForecast(dataset, target, given.features, isImplied)
      : given.forecast;
  const missing = given.missing ?? (given.features || forecast ? "drop" : "fill");
  const features = given.features?.map(asInFile) ?? proposeFeatures(dataset, target, forecast, missing);
  return { ...given, target, positive, forecast, features, missing };
}

/** The same problem, with its target taken as a quantity unless it says what counts as yes. */
const asQuantity = (given: GivenProblem): GivenProblem => ({
  ...given,
  positive: given.positive ?? null,
});

/**
 * What settings mean: the proposal, except that a forecast of a named target takes every measurement, and that
 * naming a regression `loss` asks for a quantity.
 */
export function completeProblem(dataset: Dataset, given: GivenProblem, loss?: string): ProblemSettings {
  const problem = proposeProblem(dataset, loss === undefined || loss === "log" ? given : asQuantity(given));
  if (!problem.forecast || given.target === undefined || given.features) return problem;
  const measurements = dataset.table.columns.filter(({ role }) => role === "measurement");
  return { ...problem, features: measurements.map(({ name }) => name) };
}
