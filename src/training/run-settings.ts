import { OPTIMIZERS, type OptimizerName, parametersOf } from "./optimizers";
import type { Parameters } from "./optimizers/optimizer";
import { rateAfter, type Stage, withTunedRate } from "./schedule";

export const MAX_EPOCHS = 1_000_000;

export interface RunSettings<Rate = number> {
  optimizer: OptimizerName;
  parameters: Parameters;
  batch: "full" | number;
  shuffle: boolean;
  /**
   * One number for every weight, a seeded draw, or each weight in turn (the intercept first). "baseline" is the
   * best constant prediction: the intercept at the target's centre, and every other weight at 0.
   */
  init: number | "random" | "baseline" | number[];
  stages: Stage<Rate>[];
}

/** A run as the user asks for it: some rates may be left for tuning to find. */
export type RunRequest = RunSettings<number | "auto">;

/** The run with `rate` wherever it says "auto". */
export const withAutoRate = (run: RunRequest, rate: number): RunSettings => ({
  ...run,
  stages: withTunedRate(run.stages, rate),
});

export const totalEpochs = (stages: { epochs: number }[]): number =>
  stages.reduce((sum, { epochs }) => sum + epochs, 0);

export const batchSize = ({ batch }: Pick<RunSettings, "batch">, examples: number): number =>
  batch === "full" ? examples : Math.min(batch, examples);

export const updatesPerEpoch = (run: Pick<RunSettings, "batch">, examples: number): number =>
  Math.ceil(examples / batchSize(run, examples));

/** For how many epochs two runs make the very same updates, up to `most`. */
export function sharedEpochs(a: RunSettings, b: RunSettings, most: number): number {
  const methodOf = (run: RunSettings): string =>
    JSON.stringify([run.optimizer, parametersOf(run), run.batch, run.shuffle, run.init]);
  if (methodOf(a) !== methodOf(b)) return 0;
  const end = Math.min(most, totalEpochs(a.stages), totalEpochs(b.stages));
  let done = 0;
  while (done < end && rateAfter(a.stages, done) === rateAfter(b.stages, done)) done++;
  return done;
}

export type TimeUnit = "epochs" | "updates";

/** How long an epoch of so many updates is, on an axis of either unit. */
export const epochLength = (unit: TimeUnit, updates: number): number => (unit === "updates" ? updates : 1);

/** A run's own stability limit, given batch gradient descent's; null where none is known. */
export function limitFor(run: RunRequest, descentLimit: number | null, examples: number): number | null {
  const factor = OPTIMIZERS[run.optimizer].stability?.(parametersOf(run));
  return descentLimit && factor && updatesPerEpoch(run, examples) === 1 ? descentLimit * factor : null;
}
