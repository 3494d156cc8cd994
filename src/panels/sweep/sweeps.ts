import { isShown, type ShownRun } from "../../connected/runs";
import { requestOf } from "../../experiment/schema";
import { settled, useSubscription } from "../../store/results/results";
import { useThrottledResult, useThrottledRuns } from "../../store/results/throttled";
import { useSetup } from "../../store/results/training";
import type { RunRequest } from "../../training/run-settings";
import { withStage } from "../../training/schedule";
import type { RateTrial } from "../../training/sweep";

/** The sweep is of a run's last stage, whatever rate that has now. So dragging the rate does not repeat it. */
export const atRate = (run: RunRequest, rate: number | "auto"): RunRequest => ({
  ...run,
  stages: withStage(run.stages, run.stages.length - 1, { rate }),
});

const NO_TRIALS: RateTrial[] = [];

/** Keeps a sweep of each shown run up to date. `rates` are all that will be tried. */
export function useSweeps(shown: ShownRun[]): {
  sweeps: (ShownRun & { trials: RateTrial[] })[];
  rates: number[];
  progress: number | null;
  isDone: boolean;
} {
  const runs = useThrottledRuns()
    .filter(isShown)
    .map((run) => ({ id: run.id, request: atRate(requestOf(run), "auto") }));
  useSubscription("sweep", { setup: useSetup(), runs });
  const { value, progress, error } = useThrottledResult("sweep");
  return {
    sweeps: shown.map((run) => ({
      ...run,
      trials: value?.find(({ id }) => id === run.id)?.trials ?? NO_TRIALS,
    })),
    rates: value?.flatMap(({ grid }) => grid) ?? [],
    progress: value || error ? progress : (progress ?? 0),
    isDone: progress === null && value !== undefined && value === settled("sweep"),
  };
}
