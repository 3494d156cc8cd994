import type { OptimizerName } from "../training/optimizers";
import type { AnyScales } from "../training/scales";
import { withSuggestions } from "./adapt-runs";
import type { Run } from "./schema";
import { SUGGESTIBLE } from "./training-schema";

/** A run in which whatever depends on the data may be left out. */
type GivenRun = Omit<Run, "id" | "init" | "stages"> & Partial<Run>;

const UNSET = { init: 0, stages: [{ rate: 1, epochs: 0 }] };

/** A new run, in which everything but the optimizer is suggested. */
export function suitedRun(optimizer: OptimizerName, scales: AnyScales): Omit<Run, "id"> {
  const method = { optimizer, parameters: {}, batch: "full" as const, shuffle: true };
  return withSuggestions(
    { name: "", hidden: false, ...method, ...UNSET, suggested: [...SUGGESTIBLE] },
    scales,
  );
}

function completeRun({ init, stages, ...rest }: GivenRun, scales: AnyScales): Omit<Run, "id"> {
  // Rates that are given were chosen for a start at 0, from which a network would learn nothing.
  const isLeftOut = {
    rate: !stages,
    batch: false,
    start: init === undefined && (!stages || Boolean(scales.network)),
    length: !stages,
  };
  const suggested = SUGGESTIBLE.filter((each) => isLeftOut[each]);
  const run = withSuggestions(
    { ...rest, init: init ?? UNSET.init, stages: stages ?? UNSET.stages, suggested },
    scales,
  );
  return {
    ...run,
    suggested: SUGGESTIBLE.filter((each) => isLeftOut[each] || rest.suggested.includes(each)),
  };
}

/** Batch gradient descent beside Adagrad, or for a network mini-batch descent beside Adam, unless runs are given. */
export function completeRuns(given: GivenRun[] | undefined, scales: AnyScales): Run[] {
  const runs: GivenRun[] = given ?? [
    suitedRun("gd", scales),
    suitedRun(scales.network ? "adam" : "adagrad", scales),
  ];
  return runs.map((run, index) => ({ ...completeRun(run, scales), id: run.id ?? index }));
}
