import { useShallow } from "zustand/react/shallow";
import { type Setup, setupOf } from "../../experiment/schema";
import { useProject } from "../../store/page";
import type { RunSnapshot } from "../../worker/jobs/run-jobs";

export const useSetup = (): Setup => useProject(useShallow(({ experiment }) => setupOf(experiment)));

/** Null while a run has none that mean anything. */
export const weightsOf = (snapshot: RunSnapshot | undefined): number[] | null =>
  snapshot && !snapshot.diverged ? Array.from(snapshot.weights) : null;
