import type { Best } from "./best";
import { toleranceOf } from "./diagnosis/tolerance";
import type { Trace } from "./trace";

/** How a run stands at the race's finish line. */
export interface Arrival {
  /** The loss at the line: 1% above the best, or as near as counts as converged. */
  line: number;
  /** The first epoch at which it was over the line; null unless it also ended there. */
  epoch: number | null;
  /** Its last loss, as a multiple of the best. */
  ratio: number;
}

export function arrivalOf({ task, losses, epoch }: Trace, best: Best): Arrival {
  const line = best.loss + toleranceOf(task, best);
  const hasArrived = losses[epoch] <= line;
  return {
    line,
    epoch: hasArrived ? losses.findIndex((loss) => loss <= line) : null,
    ratio: losses[epoch] / best.loss,
  };
}

/** Two runs tie if they arrive within this share of each other's epochs. */
const TIE = 0.02;

export const areTied = (a: number, b: number): boolean => Math.abs(a - b) <= TIE * Math.max(a, b);
