import { create } from "zustand";
import type { Run } from "../../experiment/schema";
import type { JobName, ResultOf } from "../../worker/protocol";
import { currentExperiment, useProject, useView } from "../page";
import { useResults } from "./results";
import { type Result, type Results, resultIn } from "./subscriptions";

// The results and the runs again, but during a drag, a playback or long training at most ten times a second. Nobody can read
// figures that change faster, and laying them out would take the frames that the curves need. So only the layers
// that draw a run follow every frame.

const newest = (): { results: Results; runs: Run[] } => ({
  results: useResults.getState(),
  runs: currentExperiment().runs,
});

export const useThrottled = create(newest);

export const useThrottledRuns = (): Run[] => useThrottled(({ runs }) => runs);

export const useThrottledResult = <Name extends JobName>(job: Name, id?: number): Result<ResultOf<Name>> =>
  useThrottled(({ results }) => resultIn(results, job, id));

const PAUSE_MS = { shortest: 100, longest: 400 };
/** A slow machine pauses for longer, so that rendering the copies takes no more than this share of its time. */
const SHARE = 0.04;

function follower(): () => void {
  let copiedAt = 0;
  let pause = PAUSE_MS.shortest;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const copy = (): void => {
    clearTimeout(timer);
    timer = undefined;
    copiedAt = performance.now();
    useThrottled.setState(newest());
    // React has queued its rendering ahead of this.
    queueMicrotask(() => {
      pause = Math.min(PAUSE_MS.longest, Math.max(PAUSE_MS.shortest, (performance.now() - copiedAt) / SHARE));
    });
  };
  return () => {
    const { drag, experiment } = useProject.getState();
    const isTraining = experiment.runs.some(
      ({ id }) => resultIn(useResults.getState(), "curve", id).progress !== null,
    );
    // Any other edit must show at once, or the next one would start from stale settings.
    const isMoving =
      drag !== null ||
      ((isTraining || useView.getState().playing) && experiment.runs === useThrottled.getState().runs);
    if (isMoving) timer ??= setTimeout(copy, copiedAt + pause - performance.now());
    else copy();
  };
}

const follow = follower();
useResults.subscribe(follow);
useProject.subscribe(follow);
