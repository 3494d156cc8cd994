import type { OptimizerName } from "../training/optimizers";
import { type Scales, suitedRate } from "../training/suited-rate";
import type { Run, Settings } from "./schema";
import { DEFAULT_EPOCHS } from "./training-schema";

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

/** Batch gradient descent beside Adagrad unless runs are given; a run without stages gets a rate that suits. */
export function completeRuns(given: RunDraft[] | undefined, scales: Scales): Run[] {
  return (given ?? [draftRun("gd"), draftRun("adagrad")]).map((run, index) => ({
    ...run,
    id: run.id ?? index,
    stages: run.stages ?? [{ rate: suitedRate(run, scales), epochs: DEFAULT_EPOCHS }],
  }));
}
