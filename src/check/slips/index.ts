import type { Program } from "../program";
import { biasSlips } from "./biases";
import { broadcastSlips, scalingSlips, splitSlips } from "./data";
import { factorSlips, reductionChoices } from "./factors";
import { optimizerSlips } from "./optimizers";
import type { Slip, Slips } from "./slip";
import { updateSlips } from "./updates";

const rowsOf = (own: Program, tables: ((own: Program) => Slips)[]): Slip[] =>
  tables.flatMap((table) => table(own).flatMap((slip) => slip || []));

const paceOf = ({ run, share }: Program): number => run.stages[0].rate * share(2);

/** Every slip that has a meaning for a run: alone, and beside the halving that so many programs have as well. */
export function slipsFor(own: Program): { singles: Slip[][]; pairs: Slip[][] } {
  const factors = rowsOf(own, [factorSlips, reductionChoices]);
  const others = rowsOf(own, [
    updateSlips,
    biasSlips,
    scalingSlips,
    splitSlips,
    broadcastSlips,
    optimizerSlips,
  ]);
  const halvings = factors.filter(({ make }) => paceOf(make(own)[0]) === paceOf(own) / 2);
  return {
    singles: [...factors, ...others].map((slip) => [slip]),
    pairs: halvings.flatMap((halving) => others.map((slip) => [halving, slip])),
  };
}
