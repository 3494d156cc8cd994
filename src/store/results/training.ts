import { useShallow } from "zustand/react/shallow";
import { type Run, type Setup, setupOf } from "../../experiment/schema";
import type { RunRef } from "../../worker/workspace";
import { trainer, usePendingSetup, useProject, useView } from "../page";

export const { refOf, isSettled } = trainer;

export const useSetup = (): Setup => useProject(useShallow(({ experiment }) => setupOf(experiment)));

/** For the controls that change the setup: with the edits that are still under way. */
export function useWantedSetup(): Setup {
  const shown = useSetup();
  return usePendingSetup(({ setup }) => setup) ?? shown;
}

/** For a job that trains a run, which must hear of a pause. */
export const useRunRef = (run: Run | undefined): RunRef | undefined => {
  useView(({ paused }) => paused);
  return run && refOf(run);
};
