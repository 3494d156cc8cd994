import { OPTIMIZERS } from "../training/optimizers";
import type { Run } from "./schema";

function usualName({ optimizer, batch }: Run): string {
  if (optimizer === "gd")
    return batch === "full" ? "Batch GD" : batch === 1 ? "Stochastic GD" : "Mini-batch GD";
  const { label } = OPTIMIZERS[optimizer];
  return batch === "full" ? label : `${label}, batch ${batch}`;
}

/** The user's name for a run, or else one that follows its settings and tells it from its twins. */
export function runName(run: Run, runs: Run[]): string {
  if (run.name) return run.name;
  const name = usualName(run);
  const twins = runs.filter((other) => !other.name && usualName(other) === name);
  const place = twins.findIndex(({ id }) => id === run.id);
  return place > 0 ? `${name} ${place + 1}` : name;
}
