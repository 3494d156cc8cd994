import { type Dataset, findColumn } from "../data/dataset";
import type { ProblemSettings } from "../problem/problem";
import { everyMeasurement, proposeFeatures, proposeForecast, proposeTarget } from "../problem/propose";
import type { OptimizerName } from "../training/optimizers";
import { type Scales, suitedRate } from "../training/suited-rate";
import { DEFAULT_EPOCHS, type Run, type Settings } from "./schema";

type RunDraft = NonNullable<Settings["runs"]>[number];

export const draftRun = (optimizer: OptimizerName): RunDraft => ({
  name: "",
  hidden: false,
  optimizer,
  parameters: {},
  batch: "full",
  shuffle: true,
  init: 0,
});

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

/** Batch gradient descent beside Adagrad unless runs are given; a run without stages gets a rate that suits. */
export function completeRuns(given: RunDraft[] | undefined, scales: Scales): Run[] {
  return (given ?? [draftRun("gd"), draftRun("adagrad")]).map((run, index) => ({
    ...run,
    id: run.id ?? index,
    stages: run.stages ?? [{ rate: suitedRate(run, scales), epochs: DEFAULT_EPOCHS }],
  }));
}
