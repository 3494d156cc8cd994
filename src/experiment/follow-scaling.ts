import { roundTo } from "../math/format";
import { totalEpochs } from "../training/run-settings";
import type { Scales } from "../training/scales";
import { scaledStage } from "../training/schedule";
import { suitedRate } from "../training/suited-rate";
import { type Experiment, type Run, setupOf } from "./schema";

// A rate means something else on another scale, so the runs' rates follow a change of scaling.

/** Longer runs take too long to tune for one click. */
const MOST_TUNED_EPOCHS = 10_000;

export const methodOf = ({ optimizer, batch }: Run): string => `${optimizer} ${batch}`;
const planOf = (run: Run): string =>
  JSON.stringify([
    run.id,
    methodOf(run),
    run.parameters,
    run.stages.map(({ epochs, decay }) => [epochs, decay?.kind]),
  ]);
export const taskOf = (experiment: Experiment): string =>
  JSON.stringify([experiment.read, setupOf(experiment)]);

export const withRatesTimes = (run: Run, factor: number): Run =>
  Number.isFinite(factor) && factor !== 1
    ? { ...run, stages: run.stages.map((stage) => scaledStage(stage, (rate) => roundTo(rate * factor, 3))) }
    : run;

export interface Rescaling {
  /** Oldest first. */
  earlier: Experiment[];
  /** Before and after the change; null until they have been worked out. */
  scales: [Scales, Scales] | null;
  /** Whether a full-batch run can be tuned in a moment. */
  isQuick: boolean;
}

/**
 * The runs of `next`, whose scaling has just changed. Each gets the rates that it last had on that scale. Failing that,
 * it is tuned, so that methods meet at their best; but runs that compare rates of one method keep their ratios.
 * Null if that takes the scales, and they are not given.
 */
export function followScaling(next: Experiment, { earlier, scales, isQuick }: Rescaling): Run[] | null {
  const known = earlier.filter((other) => taskOf(other) === taskOf(next)).flatMap(({ runs }) => runs);
  const runs = next.runs.map((run): Run | null => {
    const last = known.findLast((other) => planOf(other) === planOf(run));
    if (last) return { ...run, stages: last.stages };
    const isAlone = next.runs.every((other) => other === run || methodOf(other) !== methodOf(run));
    const isPlain = run.batch === "full" && run.stages.length === 1 && !run.stages[0].decay;
    if (isQuick && isAlone && isPlain && totalEpochs(run.stages) <= MOST_TUNED_EPOCHS)
      return { ...run, stages: [{ ...run.stages[0], rate: "auto" }] };
    return scales && withRatesTimes(run, suitedRate(run, scales[1]) / suitedRate(run, scales[0]));
  });
  return runs.every((run) => run !== null) ? runs : null;
}
