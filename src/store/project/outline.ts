import type { TaskOutline } from "../../experiment/adapt-runs";
import type { Setup } from "../../experiment/schema";
import type { Engine, OnProgress } from "../../worker/engine";

/** With its tuned penalties found anew. One that cannot be trained stays as it is, and `outlineOf` says why. */
export async function withTunedPenalties(
  engine: Engine | undefined,
  setup: Setup,
  onProgress?: OnProgress,
  signal?: AbortSignal,
): Promise<Setup> {
  if (!engine || !setup.objective.tuned) return setup;
  const objective = await engine
    .job("tunedObjective", setup, onProgress, signal)
    .catch(() => setup.objective);
  return { ...setup, objective };
}

/** The task of a setup, or else why there is none. */
export async function outlineOf(
  engine: Engine | undefined,
  setup: Setup,
  onProgress?: OnProgress,
  signal?: AbortSignal,
): Promise<{ task: TaskOutline | null; error?: unknown }> {
  try {
    return { task: (await engine?.job("outline", setup, onProgress, signal)) ?? null };
  } catch (error) {
    return { task: null, error };
  }
}
