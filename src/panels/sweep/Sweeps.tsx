import { range, sum } from "d3-array";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { isShown, type ShownRun } from "../../connected/runs";
import type { Run, Setup } from "../../experiment/schema";
import { requestOf } from "../../experiment/schema";
import { MAX_RUNS } from "../../experiment/training-schema";
import { useResult, useSubscription, useValue } from "../../store/results/results";
import { MOST_SPARES, useSpares } from "../../store/results/spare-workers";
import { resultIn } from "../../store/results/subscriptions";
import { useThrottled, useThrottledRuns } from "../../store/results/throttled";
import { useSetup } from "../../store/results/training";
import { withStage } from "../../training/schedule";
import { SWEEP_POINTS, sweepCost, type Trial } from "../../training/sweep";
import type { Engine } from "../../worker/engine";

// Each worker sweeps a share of every run's rates, on a channel of its own.

/** Multiply-adds that take about as long as starting the spare workers, twice over. */
const WORTH_SHARING = 5e8;
/** Of the design matrix, which every worker builds for itself. */
const MAX_SHARED_CELLS = 5_000_000;

const channelId = (run: number, share: number): number => run + share * MAX_RUNS;

/** The sweep is of a run's last stage, whatever rate that has now. So dragging the rate does not repeat it. */
export const atRate = (run: Run, rate: number | "auto"): Run => ({
  ...run,
  stages: withStage(run.stages, run.stages.length - 1, { rate }),
});

/** Keeps a sweep of each shown run up to date. */
export function Sweeps(): ReactNode {
  const runs = useThrottledRuns().filter(isShown);
  const setup = useSetup();
  const overview = useValue("overview");
  const [height, width] = [overview?.counts.train ?? 0, overview?.inputs.length ?? 0];
  const isShared =
    height * width <= MAX_SHARED_CELLS &&
    sum(runs, (run) => sweepCost(run, setup.objective, height, width)) >= WORTH_SHARING;
  const spares = useSpares(isShared);
  if (!overview || !spares) return null;
  // The size of a changed problem is not known until its overview is in.
  const known = JSON.stringify(overview.setup) === JSON.stringify(setup) ? setup : null;
  const workers = [undefined, ...spares];
  return runs.flatMap((run) =>
    workers.map((spare, share) => (
      <Share
        key={`${run.id} ${share} of ${workers.length}`}
        setup={known}
        run={run}
        share={share}
        shares={workers.length}
        spare={spare}
      />
    )),
  );
}

interface ShareProps {
  setup: Setup | null;
  run: Run;
  share: number;
  shares: number;
  spare?: Engine;
}

function Share({ setup, run, share, shares, spare }: ShareProps): null {
  const params = setup && { setup, request: requestOf(atRate(run, "auto")), share, shares };
  useSubscription("sweep", params, channelId(run.id, share), spare);
  return null;
}

/** Each run's trials so far, by rate; every rate to be tried; and the progress of them all: null once there is nothing to wait for. */
export function useSweeps(runs: ShownRun[]): {
  sweeps: (ShownRun & { trials: Trial[] })[];
  rates: number[];
  progress: number | null;
} {
  const shares = range(MOST_SPARES + 1);
  const results = useThrottled(
    useShallow(({ results: all }) =>
      runs.flatMap(({ id }) => shares.map((share) => resultIn(all, "sweep", channelId(id, share)))),
    ),
  );
  const sweeps = runs.map((run, k) => ({
    ...run,
    trials: results
      .slice(k * shares.length, (k + 1) * shares.length)
      .flatMap(({ value }) => value?.trials ?? [])
      .sort((a, b) => a.rate - b.rate),
  }));
  const isBroken = useResult("overview").error !== null || results.some(({ error }) => error);
  const done = sum(sweeps, ({ trials }) => trials.length) / (runs.length * SWEEP_POINTS);
  const isWorking = done < 1 || results.some(({ progress }) => progress !== null);
  return {
    sweeps,
    rates: results.flatMap(({ value }) => value?.grid ?? []),
    progress: isWorking && !isBroken ? Math.min(1, done) : null,
  };
}
