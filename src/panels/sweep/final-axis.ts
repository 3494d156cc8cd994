import { type Axis, niceDomain } from "../../ui/chart/axis";

/** How the runs' final losses are plotted. None lies below `floor`. */
interface FinalAxis {
  axis: Axis;
  heightOf(loss: number): number;
  floor?: { name: string; at: number };
}

export const lossAxis = (best: number | undefined, lowest: number, start: number): FinalAxis => ({
  axis: {
    title: "Final training loss",
    domain: niceDomain([Math.min(best ?? Infinity, lowest), 1.5 * Math.max(0, start)], true),
    log: true,
  },
  heightOf: (loss) => loss,
  floor: best === undefined ? undefined : { name: "Best possible", at: best },
});

/** A surface's height may be 0 or less. It is measured from the lowest, and whatever is over the finish `line` lies on that. */
export function heightAxis(
  best: number | undefined,
  line: number | undefined,
  lowest: number,
  start: number,
): FinalAxis {
  if (best === undefined || line === undefined)
    return {
      axis: { title: "Final height", domain: niceDomain([lowest, start], false) },
      heightOf: (loss) => loss,
    };
  const heightOf = (loss: number): number => Math.max(loss, line) - best;
  const domain = niceDomain([heightOf(line) / 2, 1.5 * heightOf(start)], true);
  return {
    axis: { title: "Final height above the lowest", domain, log: true },
    heightOf,
    floor: { name: "Finish line, or lower", at: heightOf(line) },
  };
}
