import { type Dataset, findColumn } from "../data/dataset";
import type { ProblemSettings } from "../problem/problem";
import { everyMeasurement, proposeFeatures, proposeForecast, proposeTarget } from "../problem/propose";
import type { Settings } from "./schema";

/** Fills in what the settings leave to the data, and spells column names as the file does. */
export function completeProblem(dataset: Dataset, given: Settings["problem"]): ProblemSettings {
  const asInFile = (name: string): string => findColumn(dataset.table.columns, name)?.name ?? name;
  const target = asInFile(given.target ?? proposeTarget(dataset, given.features));
  const forecast =
    given.forecast === undefined ? proposeForecast(dataset, target, given.features) : given.forecast;
  const choose = given.target === undefined ? proposeFeatures : everyMeasurement;
  const features = given.features?.map(asInFile) ?? choose(dataset, target, forecast);
  return { ...given, target, forecast, features };
}
