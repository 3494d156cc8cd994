import { create } from "zustand";
import type { JobName, ResultOf } from "../worker/protocol";
import { currentExperiment, useProject } from "./project";
import { type Result, resultIn, useResults } from "./results";
import { useView } from "./view";

// The results and the runs again, but during a drag or a playback at most ten times a second. Nobody can read
// figures that change faster, and laying them out would take the frames that the curves need. So only the layers
// that draw a run follow every frame.

export const useCalmResults = create(() => useResults.getState());
export const useCalmRuns = create(() => currentExperiment().runs);

export const useCalm = <Name extends JobName>(job: Name, id?: number): Result<ResultOf<Name>> =>
  useCalmResults((results) => resultIn(results, job, id));

const PAUSE_MS = { shortest: 100, longest: 400 };
/** A slow machine pauses for longer, so that rendering the copies takes no more than this share of its time. */
const SHARE = 0.04;

let copiedAt = 0;
let pause = PAUSE_MS.shortest;
let timer: ReturnType<typeof setTimeout> | undefined;

function copy(): void {
  clearTimeout(timer);
  timer = undefined;
  copiedAt = performance.now();
  useCalmResults.setState(useResults.getState(), true);
  useCalmRuns.setState(currentExperiment().runs, true);
  // React has queued its rendering ahead of this.
  queueMicrotask(() => {
    pause = Math.min(PAUSE_MS.longest, Math.max(PAUSE_MS.shortest, (performance.now() - copiedAt) / SHARE));
  });
}

function catchUp(): void {
  const { drag, experiment } = useProject.getState();
  // Any other edit must show at once, or the next one would start from stale settings.
  const isMoving =
    drag !== null || (useView.getState().playing && experiment.runs === useCalmRuns.getState());
  if (isMoving) timer ??= setTimeout(copy, copiedAt + pause - performance.now());
  else copy();
}

useResults.subscribe(catchUp);
useProject.subscribe(catchUp);
