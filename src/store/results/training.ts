import { useShallow } from "zustand/react/shallow";
import { type Run, type Setup, setupOf } from "../../experiment/schema";
import type { RunRef } from "../../worker/workspace";
import { results, trainer, usePendingSetup, useProject, useView } from "../page";
import { resultIn } from "./subscriptions";

export const { refOf, isSettled, epochOf, stepsPerEpoch } = trainer;

export const useSetup = (): Setup => useProject(useShallow(({ experiment }) => setupOf(experiment)));

/** For the controls that change the setup: with the edits that are still under way. */
export function useWantedSetup(): Setup {
  const shown = useSetup();
  return usePendingSetup(({ setup }) => setup) ?? shown;
}

/** Reads something that depends on the timeline, and on how many updates an epoch has. */
export function useTimeline<T>(read: () => T): T {
  results.useResults((all) => resultIn(all, "outline").value?.scales.examples);
  return useView(read);
}

/** Where the timeline puts a run, with a fraction in mid-epoch; null for its end. */
export const useEpochOf = (run: Run | undefined): number | null =>
  useTimeline(() => (run ? epochOf(run) : null));

/** For a job that trains a run, which must hear of a pause. */
export const useRunRef = (run: Run | undefined): RunRef | undefined => {
  useView(({ paused }) => paused);
  return run && refOf(run);
};
