import type { Program } from "../program";
import { broadcastSlips, scalingSlips, splitSlips } from "./data";
import { factorSlips, reductionChoices } from "./factors";
import type { Slip } from "./slip";
import { biasSlips, optimizerSlips, updateSlips } from "./updates";

const OTHERS = [updateSlips, biasSlips, scalingSlips, splitSlips, broadcastSlips, optimizerSlips];

/** Every slip that has a meaning for a run: alone, and beside the halving that so many programs have as well. */
export function slipsFor(own: Program): { singles: Slip[][]; pairs: Slip[][] } {
  const all = [factorSlips, reductionChoices, ...OTHERS].flatMap((table) => table(own));
  const halvings = all.filter(({ asRate, finding }) => asRate === 0.5 || finding.kind === "half-mean");
  const others = all.filter(
    (slip) => !slip.asRate && !halvings.includes(slip) && slip.finding.kind !== "frozen",
  );
  return {
    singles: all.map((slip) => [slip]),
    pairs: halvings.flatMap((halving) => others.map((slip) => [halving, slip])),
  };
}
