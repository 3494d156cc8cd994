import type { OptimizerName } from "../training/optimizers";
import type { Scales } from "../training/scales";
import { suitedRate, suitedStart } from "../training/suited-rate";
import type { Run } from "./schema";
import { DEFAULT_EPOCHS } from "./training-schema";

/** A run in which whatever depends on the data may be left out. */
type GivenRun = Omit<Run, "id" | "init" | "stages"> & Partial<Run>;

export const draftRun = (optimizer: OptimizerName): Omit<Run, "id" | "stages"> => ({
  name: "",
  hidden: false,
  optimizer,
  parameters: {},
  batch: "full",
  shuffle: true,
  init: 0,
});

/** A new run, with a start and a rate that suit the task. */
export const suitedRun = (
  optimizer: OptimizerName,
  scales: Scales,
  epochs = scales.network?.epochs ?? DEFAULT_EPOCHS,
): Omit<Run, "id"> =>
  completeRun(
    { ...draftRun(optimizer), batch: scales.network?.batch ?? "full", init: undefined },
    scales,
    epochs,
  );

/** Rates that are given were chosen for a start at 0, from which a network would learn nothing. */
function completeRun(
  run: GivenRun,
  scales: Scales,
  epochs = scales.network?.epochs ?? DEFAULT_EPOCHS,
): Omit<Run, "id"> {
  const started = { ...run, init: run.init ?? (run.stages && !scales.network ? 0 : suitedStart(scales)) };
  return { ...started, stages: run.stages ?? [{ rate: suitedRate(started, scales), epochs }] };
}

/** Batch gradient descent beside Adagrad, or for a network mini-batch descent beside Adam, unless runs are given. */
export function completeRuns(given: GivenRun[] | undefined, scales: Scales): Run[] {
  const runs: GivenRun[] = given ?? [
    suitedRun("gd", scales),
    suitedRun(scales.network ? "adam" : "adagrad", scales),
  ];
  return runs.map((run, index) => ({ ...completeRun(run, scales), id: run.id ?? index }));
}
