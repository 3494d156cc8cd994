import { cross, least, quantile, range, sort } from "d3-array";
import { InputError } from "../../data/input-error";
import { roundDown } from "../../math/format";
import { square } from "../../math/portable";
import { immediately, type Work } from "../../math/work";
import type { SurfaceScales } from "../scales";
import { Formula } from "./formula";
import {
  distanceIn,
  type Frame,
  isIn,
  type Point,
  pointIn,
  roundedIn,
  type SurfaceSettings,
  sidesOf,
} from "./frame";
import { NEAR, Probe, type SurfacePoint } from "./probe";

/** All that runs on a surface share: an objective of two weights, and what a survey of its frame has found. */
export interface SurfaceTask {
  train: Formula;
  frame: Frame;
  probe: Probe;
  scales: SurfaceScales;
  /** Those in view, the lowest first. */
  minima: SurfacePoint[];
  /** The lowest ground in view, which may lie on the frame's edge. */
  floor: SurfacePoint;
  /** The same if it is a minimum, and then the race is to it. */
  lowest: SurfacePoint | null;
  /** Heights that differ by no more than this are as good as equal. */
  tolerance: number;
  /** The size of a large height. */
  highest: number;
  best?(): Work<{ weights: Float64Array; loss: number }>;
  validation?: never;
  quadratic?: never;
}

/** The survey measures this many cells each way, and looks for a minimum in so many of their hollows. */
const CELLS = 64;
const MOST_HOLLOWS = 120;
/** The tolerance, as a share of the way from the lowest ground up to the median. */
const CLOSE = 1e-4;

export function* surfaceTask({ formula, frame }: SurfaceSettings): Work<SurfaceTask> {
  const train = new Formula(formula);
  const probe = new Probe(train, frame);
  const grid: SurfacePoint[][] = [];
  for (let row = 0; row <= CELLS; row++) {
    grid.push(range(CELLS + 1).map((column) => probe.place(...pointIn(frame, column / CELLS, row / CELLS))));
    yield row / CELLS / 2;
  }
  const ground = grid.flat().filter(({ height }) => Number.isFinite(height));
  if (ground.length === 0)
    throw new InputError("The formula has no value anywhere in the frame. Change the one or the other.");
  const minima = yield* minimaOf(grid, probe, frame);
  const floor = least([...minima, ...ground], ({ height }) => height) as SurfacePoint;
  const heights = ground.map(({ height }) => height);
  const relief = (quantile(heights, 0.5) as number) - floor.height;
  const highest = quantile(heights.map(Math.abs), 0.95) as number;
  const tolerance = roundDown(Math.max(CLOSE * relief, 1e-12 * Math.abs(floor.height), 1e-300), 1);
  const lowest = minima[0]?.height <= floor.height + tolerance ? minima[0] : null;
  return {
    train,
    frame,
    probe,
    scales: scalesOf(ground, probe, frame),
    minima,
    floor: lowest ?? floor,
    lowest,
    tolerance,
    highest,
    ...(lowest && {
      best: () => immediately(() => ({ weights: Float64Array.from(lowest.at), loss: lowest.height })),
    }),
  };
}

const AROUND = cross([-1, 0, 1], [-1, 0, 1]);

function* minimaOf(grid: SurfacePoint[][], probe: Probe, frame: Frame): Work<SurfacePoint[]> {
  const hollows = grid.flatMap((places, row) =>
    places.filter(
      ({ height }, column) =>
        Number.isFinite(height) &&
        AROUND.every(([up, across]) => !(grid[row + up]?.[column + across]?.height < height)),
    ),
  );
  const minima: SurfacePoint[] = [];
  for (const [k, hollow] of sort(hollows, ({ height }) => height)
    .slice(0, MOST_HOLLOWS)
    .entries()) {
    const found = probe.minimumBelow(hollow.at);
    if (found && isIn(frame, found.at) && minima.every(({ at }) => distanceIn(frame, at, found.at) > NEAR))
      minima.push(found);
    yield 0.5 + k / MOST_HOLLOWS / 2;
  }
  return sort(minima, ({ height }) => height);
}

function scalesOf(ground: SurfacePoint[], probe: Probe, frame: Frame): SurfaceScales {
  const side = Math.min(...sidesOf(frame));
  // A straight slope does not curve, so there a step should cross a small part of the frame instead.
  const steepness = (at: Point): number => {
    const [xx, xy, yy] = probe.curvatures(at);
    const [gx, gy] = probe.gradient(at);
    const curvature = Math.abs(xx + yy) / 2 + Math.sqrt(square((xx - yy) / 2) + xy * xy);
    return curvature || (100 * Math.sqrt(gx * gx + gy * gy)) / side;
  };
  // The grid may run along a crease, as of abs(x), whose curvature limits no step. So each point is tried just aside too.
  const sample = ground
    .filter((_, k) => k % 7 === 0)
    .map(({ at: [x, y] }) => Math.min(steepness([x, y]), steepness([x + 1e-5 * side, y + 2.7e-5 * side])));
  // Not quite the largest, which may lie beside a point where the formula has no value.
  const curvature = quantile(sample.filter(Number.isFinite), 0.99) || 1;
  const corner = pointIn(frame, 0.15, 0.85);
  const { at } = least(ground, (place) => distanceIn(frame, place.at, corner)) as SurfacePoint;
  const start = roundedIn(frame, Number.isFinite(probe.place(...corner).height) ? corner : at, 0.01);
  return { examples: 1, surface: { start, side, curvature } };
}
