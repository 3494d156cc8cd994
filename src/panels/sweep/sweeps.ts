import { isShown, type ShownRun } from "../../connected/runs";
import { type Run, requestOf } from "../../experiment/schema";
import { useSubscription } from "../../store/results/results";
import { useThrottledResult, useThrottledRuns } from "../../store/results/throttled";
import { useSetup } from "../../store/results/training";
import { withStage } from "../../training/schedule";
import type { Trial } from "../../training/sweep";

/** The sweep is of a run's last stage, whatever rate that has now. So dragging the rate does not repeat it. */
export const atRate = (run: Run, rate: number | "auto"): Run => ({
  ...run,
  stages: withStage(run.stages, run.stages.length - 1, { rate }),
});

const NO_TRIALS: Trial[] = [];

/** Keeps a sweep of each shown run up to date. `rates` are all that will be tried; `progress` is null once they have been. */
export function useSweeps(shown: ShownRun[]): {
  sweeps: (ShownRun & { trials: Trial[] })[];
  rates: number[];
  progress: number | null;
} {
  const runs = useThrottledRuns()
    .filter(isShown)
    .map((run) => ({ id: run.id, request: requestOf(atRate(run, "auto")) }));
  useSubscription("sweep", { setup: useSetup(), runs });
  const { value, progress, error } = useThrottledResult("sweep");
  return {
    sweeps: shown.map((run) => ({
      ...run,
      trials: value?.find(({ id }) => id === run.id)?.trials ?? NO_TRIALS,
    })),
    rates: value?.flatMap(({ grid }) => grid) ?? [],
    progress: value || error ? progress : (progress ?? 0),
  };
}
