import { type Dataset, findColumn } from "../data/dataset";
import type { ProblemSettings } from "../problem/problem";
import { proposeForecast } from "../problem/propose";
import { proposeFeatures } from "../problem/propose-features";
import { proposeTarget } from "../problem/propose-target";
import type { GivenProblem } from "./problem-schema";

/** Proposes whatever is not given, and spells column names as the file does. */
export function proposeProblem(dataset: Dataset, given: GivenProblem): ProblemSettings {
  const asInFile = (name: string): string => findColumn(dataset.table.columns, name)?.name ?? name;
  const target = asInFile(given.target ?? proposeTarget(dataset, given.features).target);
  const forecast =
    given.forecast === undefined ? proposeForecast(dataset, target, given.features) : given.forecast;
  const missing = given.missing ?? (given.features || forecast ? "drop" : "fill");
  const features = given.features?.map(asInFile) ?? proposeFeatures(dataset, target, forecast, missing);
  return { ...given, target, forecast, features, missing };
}

/** What settings mean: the proposal, except that a forecast of a named target takes every measurement. */
export function completeProblem(dataset: Dataset, given: GivenProblem): ProblemSettings {
  const problem = proposeProblem(dataset, given);
  if (!problem.forecast || given.target === undefined || given.features) return problem;
  const measurements = dataset.table.columns.filter(({ role }) => role === "measurement");
  return { ...problem, features: measurements.map(({ name }) => name) };
}
