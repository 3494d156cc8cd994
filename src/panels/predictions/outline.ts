import { contours } from "d3-contour";
import { USUAL_THRESHOLD } from "../../training/predict";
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

const logOddsOf = (p: number): number => Math.max(-CERTAIN, Math.min(CERTAIN, Math.log(p / (1 - p))));

/** The rings round where the answer is yes, in the features' units. A ring inside another is a hole. */
export function outlineOfYes(
  { grid, predictions }: Pick<Surface, "grid" | "predictions">,
  threshold = USUAL_THRESHOLD,
): number[][][] {
  // Between two points of the grid the log odds are nearly straight, and the probability is not.
  const logOdds = Array.from(predictions, logOddsOf);
  // Where every probability is at the threshold, as at a start of 0, there is no boundary.
  const level = logOddsOf(threshold) + 1e-12;
  const { coordinates } = contours().size([grid[0].count, grid[1].count]).contour(logOdds, level);
  const inUnits = (place: number, axis: number): number => {
    const { from, to, count } = grid[axis];
    // d3 puts each value in the middle of its cell.
    return from + ((to - from) * (place - 0.5)) / (count - 1);
  };
  return coordinates.flat().map((ring) => ring.map((point) => point.map(inUnits)));
}
