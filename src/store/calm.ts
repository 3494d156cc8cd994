import { create } from "zustand";
import type { JobName, ResultOf } from "../worker/protocol";
import { useProject } from "./project";
import { type Result, resultIn, useResults } from "./results";
import { useView } from "./view";

const CALM_MS = 100;

/**
 * The results again, but during a drag or a playback only ten times a second. Nobody can read figures that
 * change faster, and laying them out would take the frames that the curves need. Only what draws a run follows
 * every frame.
 */
export const useCalmResults = create(() => useResults.getState());

export const useCalm = <Name extends JobName>(job: Name, id?: number): Result<ResultOf<Name>> =>
  useCalmResults((results) => resultIn(results, job, id));

let copiedAt = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

function catchUp(): void {
  clearTimeout(timer);
  const isMoving = useProject.getState().drag !== null || useView.getState().playing;
  const wait = isMoving ? copiedAt + CALM_MS - performance.now() : 0;
  if (wait > 0) timer = setTimeout(catchUp, wait);
  else {
    copiedAt = performance.now();
    useCalmResults.setState(useResults.getState(), true);
  }
}

useResults.subscribe(catchUp);
useProject.subscribe(({ drag }, before) => drag !== before.drag && catchUp());
