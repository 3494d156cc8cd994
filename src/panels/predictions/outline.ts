import { contours } from "d3-contour";
import type { Range } from "../../ui/chart/axis";
import type { GridAxis, Surface } from "../../worker/jobs/surface-jobs";

const CELLS = 56;
/** Log odds beyond this are a probability that has rounded to 0 or 1. */
const CERTAIN = 36;

/** A grid that overhangs the plot by a cell all round, so that an outline closes out of sight. */
export const gridAround = (ranges: Range[]): GridAxis[] =>
  ranges.map(([low, high]) => {
    const cell = (high - low) / CELLS;
    return { from: low - cell, to: high + cell, count: CELLS + 3 };
  });

/** The rings round where yes is the likelier answer, in the features' units. A ring inside another is a hole. */
export function outlineOfYes({ grid, predictions }: Pick<Surface, "grid" | "predictions">): number[][][] {
  // Between two points of the grid the log odds are nearly straight, and the probability is not.
  const logOdds = Array.from(predictions, (p) =>
    Math.max(-CERTAIN, Math.min(CERTAIN, Math.log(p / (1 - p)))),
  );
  // Where every probability is one half, as at a start of 0, there is no boundary.
  const { coordinates } = contours().size([grid[0].count, grid[1].count]).contour(logOdds, 1e-12);
  const inUnits = (place: number, axis: number): number => {
    const { from, to, count } = grid[axis];
    // d3 puts each value in the middle of its cell.
    return from + ((to - from) * (place - 0.5)) / (count - 1);
  };
  return coordinates.flat().map((ring) => ring.map((point) => point.map(inUnits)));
}
