import { OPTIMIZERS } from "../training/optimizers";
import type { Run } from "./schema";

/** The runs that are named together, and the surface that they are on, if any. */
interface Race {
  runs: Run[];
  surface?: unknown;
}

function usualName({ optimizer, batch }: Run, { surface }: Race): string {
  // A surface has no examples, and so no batches.
  if (surface) return optimizer === "gd" ? "Plain GD" : OPTIMIZERS[optimizer].label;
  if (optimizer === "gd")
    return batch === "full" ? "Batch GD" : batch === 1 ? "Stochastic GD" : "Mini-batch GD";
  const { label } = OPTIMIZERS[optimizer];
  return batch === "full" ? label : `${label}, batch ${batch}`;
}

/** The user's name for a run, or else one that follows its settings and tells it from its twins. */
export function runName(run: Run, race: Race): string {
  if (run.name) return run.name;
  const name = usualName(run, race);
  const twins = race.runs.filter((other) => !other.name && usualName(other, race) === name);
  const place = twins.findIndex(({ id }) => id === run.id);
  return place > 0 ? `${name} ${place + 1}` : name;
}
