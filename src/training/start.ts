import { InputError } from "../data/input-error";
import { counted } from "../math/format";
import { uniform } from "../math/random";
import type { RunSettings } from "./run-settings";

/** The start that `init` names. The "baseline" start has `baseline` for its first weight. */
export function startingWeights(
  { init }: Pick<RunSettings, "init">,
  count: number,
  seed: number,
  baseline = 0,
): Float64Array {
  if (init === "random") return uniform(count, seed);
  if (init === "baseline") return new Float64Array(count).fill(baseline, 0, 1);
  if (typeof init === "number") return new Float64Array(count).fill(init);
  if (init.length !== count)
    throw new InputError(`The start lists ${counted(init.length, "weight")}, but the model has ${count}.`);
  return Float64Array.from(init);
}
