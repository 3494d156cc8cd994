import { range } from "d3-array";
import { contours } from "d3-contour";
import { USUAL_THRESHOLD } from "../../training/predict";
import type { Range } from "../../ui/chart/axis";
import type { GridAxis, Surface } from "../../worker/jobs/grid-jobs";

/** Where three regions meet, each is rounded off within a cell, so several classes need smaller cells. */
const CELLS = { yesOrNo: 56, classes: 96 };
/** Log odds beyond this are a probability that has rounded to 0 or 1. */
const CERTAIN = 36;

/** A grid that overhangs the plot by a cell all round, so that an outline closes out of sight. */
export function gridAround(ranges: Range[], outputs = 1): GridAxis[] {
  const cells = outputs > 1 ? CELLS.classes : CELLS.yesOrNo;
  return ranges.map(([low, high]) => {
    const cell = (high - low) / cells;
    return { from: low - cell, to: high + cell, count: cells + 3 };
  });
}

const logOddsOf = (p: number): number => Math.max(-CERTAIN, Math.min(CERTAIN, Math.log(p / (1 - p))));

type Ring = number[][];

/** Where one answer is given, in the features' units. */
export interface Region {
  answer: number;
  /** A ring inside another is a hole. */
  rings: Ring[];
  /** The parts of its rings that no other region draws. */
  borders: Ring[];
}

/** Where `values` are above a level. If all are at it, as from a start of 0, nothing is decided and there is no ring. */
const ringsAbove = (values: number[], [across, up]: GridAxis[], level: number): Ring[] =>
  contours()
    .size([across.count, up.count])
    .contour(values, level + 1e-12)
    .coordinates.flat();

/** d3 puts each value in the middle of its cell. */
const inUnits = (ring: Ring, grid: GridAxis[]): Ring =>
  ring.map((point) =>
    grid.map(({ from, to, count }, axis) => from + ((to - from) * (point[axis] - 0.5)) / (count - 1)),
  );

/** That of yes, or one for each class. Between two points of the grid the log odds are nearly straight, and a probability is not. */
export function regionsOf({ grid, predictions }: Surface, threshold = USUAL_THRESHOLD): Region[] {
  const [width, height] = grid.map(({ count }) => count);
  const outputs = predictions.length / (width * height);
  if (outputs === 1) {
    const rings = ringsAbove(Array.from(predictions, logOddsOf), grid, logOddsOf(threshold)).map((ring) =>
      inUnits(ring, grid),
    );
    return [{ answer: 1, rings, borders: rings }];
  }
  const chance = (point: number, answer: number): number => predictions[point * outputs + answer];
  const likeliest = (point: number, but: number): number => {
    let top = but === 0 ? 1 : 0;
    for (let k = top + 1; k < outputs; k++) if (k !== but && chance(point, k) > chance(point, top)) top = k;
    return top;
  };
  const firsts = range(width * height).map((point) => likeliest(point, -1));
  const nearest = ([x, y]: number[]): number =>
    Math.min(height - 1, Math.floor(y)) * width + Math.min(width - 1, Math.floor(x));
  return [...new Set(firsts)]
    .sort((a, b) => a - b)
    .map((answer) => {
      const rivals = firsts.map((first, point) => (first === answer ? likeliest(point, answer) : first));
      const leads = rivals.map((rival, point) =>
        logOddsOf(chance(point, answer) / (chance(point, answer) + chance(point, rival))),
      );
      const rings = ringsAbove(leads, grid, 0);
      // Two lines in one place would fill each other's dashes.
      const borders = rings.flatMap((ring) => stretchesOf(ring, (point) => rivals[nearest(point)] > answer));
      return {
        answer,
        rings: rings.map((ring) => inUnits(ring, grid)),
        borders: borders.map((line) => inUnits(line, grid)),
      };
    });
}

/** The unbroken parts of a line whose points pass a test. */
export function stretchesOf(line: Ring, test: (point: number[]) => boolean): Ring[] {
  const stretches: Ring[] = [[]];
  for (const point of line) test(point) ? stretches.at(-1)?.push(point) : stretches.push([]);
  return stretches.filter(({ length }) => length > 1);
}
