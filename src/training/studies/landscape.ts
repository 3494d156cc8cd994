import { max } from "d3-array";
import { bounds } from "../../math/vector";
import type { Work } from "../../math/work";
import type { Task } from "../task";
import type { Mark, Trace } from "../trace";
import { contoursOf, curvaturesOn } from "./contours";
import {
  liesIn,
  type Plane,
  type Point,
  planeOfValley,
  planeOfWeights,
  planeThrough,
  project,
} from "./plane";
import { type Contour, contoursOfSlice, sampleOf, sliceOf } from "./slice";

/** The part of a plane to show. */
interface Extent {
  x: Point;
  y: Point;
  /** Whether a unit should be equally long on both axes. */
  isToScale: boolean;
}

/** A map of the loss: all that is needed to draw it, however it was found. */
export interface Landscape extends Extent {
  plane: Plane;
  /** Where the lowest point is, if one is known. */
  best: Point | null;
  /** From the lowest up. */
  contours: Contour[];
  /** How many training examples the heights are from, where all of them would take too long. */
  sampled: number | null;
  /** With no lowest point to go through: the runs, by their place in the list, that end in the plane. */
  through: number[];
}

/** Contours round a lowest point measure the loss some 3,000 times, on at most this many examples. */
const MOST_EXAMPLES = 10_000;
/** In multiply-adds, for a grid: a second or so, and less while it would keep a run waiting. */
const BUDGET = { settled: 1e9, training: 1e8 };

/** A path stays in view while its loss is within this many times its start. One that ends up higher leaves sooner. */
const IN_VIEW = { returning: 30, leaving: 2 };
const VISITS_PER_RUN = 120;
/** What a path is given beyond its own reach. */
const MARGIN = 1.12;
/** The longest that a map is, against its width: if it is to be to scale, and at all. */
const LONGEST = { toScale: 8, valleyToScale: 3, valley: 25 };

/** Among powers, or raw features of unlike scales, nearly all of the way to the best makes no odds to the loss. */
const isRavine = ({ quadratic, problem: { settings } }: Task): boolean =>
  quadratic !== undefined &&
  (settings.degree > 1 ||
    (settings.scaling === "none" && (quadratic.curvature.isWide || quadratic.curvature.condition >= 1e5)));

interface Visit {
  weights: Float64Array;
  loss?: number;
}

function visited(trace: Trace): Visit[] {
  const { marks, losses, epoch } = trace;
  const stride = Math.ceil(marks.length / VISITS_PER_RUN) | 1;
  const ceiling = losses[0] * (losses[epoch] <= losses[0] ? IN_VIEW.returning : IN_VIEW.leaving);
  const isNear = (mark: Mark): boolean =>
    Number.isFinite(losses[mark.epoch]) && losses[mark.epoch] <= ceiling;
  return marks
    .filter((mark, k) => (k < 20 || k % stride === 0 || k === marks.length - 1) && isNear(mark))
    .map((mark) => ({ weights: trace.weightsOf(mark), loss: losses[mark.epoch] }));
}

/** Maps the loss in the plane of two weights, or with null `axes` in the one that shows most. */
export function* survey(task: Task, traces: Trace[], axes: Point | null): Work<Landscape> {
  const { curvature } = task;
  if (!task.best || !curvature || task.reference.separation)
    return yield* throughThePaths(task, traces, axes);

  const visits = traces.flatMap(visited);
  const zero = new Float64Array(task.model.size);
  const { weights, loss: lowest } = yield* task.best();
  // A map of two weights is framed on zero, so that it stays put when a start is dragged about on it.
  const start = (!axes && visits[0]) || { weights: zero };
  const plane = axes ? planeOfWeights(weights, axes) : planeOfValley(curvature, weights, start.weights);
  // In a ravine, shadows would leave every run by the start, however much of its loss it had shed.
  const curvatures = curvaturesOn(curvature, plane);
  if (!axes && isRavine(task) && curvatures[0] > 0) plane.bowl = { lowest, curvatures };
  const offsetOf = (visit: Visit): Point => project({ ...plane, centre: [0, 0] }, visit.weights, visit.loss);
  const first = offsetOf(start).map(Math.abs) as Point;
  const frame = axes ? roundTheBest : alongTheValley;
  const { x, y, isToScale } = frame(first, asHighAs(first, curvatures), visits.map(offsetOf));
  const reach = [x, y].map(([low, high]) => Math.max(-low, high));
  // A map to scale is widened to fill its plot.
  const window = reach.map((each) => (isToScale ? Math.max(each, 0.45 * Math.max(...reach)) : each)) as Point;
  const [a, b] = plane.centre;
  const sample = sampleOf(task, task.quadratic ? Infinity : MOST_EXAMPLES);
  return {
    plane,
    best: plane.centre,
    x: [a + x[0], a + x[1]],
    y: [b + y[0], b + y[1]],
    isToScale,
    contours: yield* contoursOf(task, curvature, plane, window, sample),
    sampled: sampledOf(task, sample.y.length),
    through: [],
  };
}

/** How far one would go along each axis alone to climb about as high as `offset`. */
function asHighAs(offset: Point, curvatures: Point): Point {
  const steepness = curvatures.map(Math.sqrt);
  const climb = Math.hypot(offset[0] * steepness[0], offset[1] * steepness[1]);
  return steepness.map((each) => (each > 0 ? climb / each : 0)) as Point;
}

/** At least `least`, and enough to hold every visit. */
const holding = (least: number, visits: Point[], distance: (offset: Point) => number): number =>
  Math.max(least, MARGIN * (max(visits, distance) ?? 0)) || 1;

/** From the start to a little past the best, with room for a zigzag to grow. All is measured from the best. */
function alongTheValley(start: Point, level: Point, visits: Point[]): Extent {
  const span = Math.hypot(...start);
  const behind = holding(MARGIN * Math.max(start[0], start[1] / 2), visits, ([a]) => -a);
  const beyond = holding(0.35 * behind, visits, ([a]) => a);
  const length = behind + beyond;
  const least = Math.max(2 * start[1], Math.min(1.8 * level[1], 0.4 * span), length / LONGEST.valley / 2);
  const side = holding(least, visits, ([, b]) => Math.abs(b));
  return { x: [-behind, beyond], y: [-side, side], isToScale: length <= LONGEST.valleyToScale * 2 * side };
}

/** Evenly on all sides of the best, from which all is measured. */
function roundTheBest(start: Point, level: Point, visits: Point[]): Extent {
  const [a, b] = [0, 1].map((k) =>
    holding(Math.max(1.3 * start[k], 0.3 * level[k]), visits, (offset) => Math.abs(offset[k])),
  );
  return { x: [-a, a], y: [-b, b], isToScale: Math.max(a, b) <= LONGEST.toScale * Math.min(a, b) };
}

const sampledOf = ({ moments }: Task, examples: number): number | null =>
  examples < moments.train.count ? examples : null;

/** Where no lowest point is known: a slice through a start and two runs' ends, or a lone run's end and its widest turn. */
function* throughThePaths(task: Task, traces: Trace[], axes: Point | null): Work<Landscape> {
  const hasDiverged = (trace: Trace): number => Number(trace.status === "diverged");
  const paths = traces
    .toSorted((a, b) => hasDiverged(a) - hasDiverged(b))
    .map((trace) => visited(trace).map(({ weights }) => weights));
  const visits = paths.flat();
  const start = visits[0] ?? task.model.start("random", task.problem.settings.seed);
  const ends = paths.map((path) => path.slice(-1));
  const plane = axes ? planeOfWeights(ends.flat()[0] ?? start, axes) : planeThrough(start, [...ends, visits]);
  const points = [plane.centre, ...visits.map((weights) => project(plane, weights))];
  const ranges = [0, 1].map((k) => bounds(points.map((point) => point[k])));
  const longest = max(ranges, ([low, high]) => high - low) || 1;
  const [x, y] = ranges.map(([low, high]): Point => {
    const spare = 0.3 * Math.max(high - low, longest / 2);
    return [low - spare, high + spare];
  });
  // Runs go on training while the grid is measured.
  const finished = traces.map((trace) => trace.status === "finished" && trace.weightsOf(trace.latest));
  const isTraining = traces.some(({ status }) => status === "training");
  const slice = yield* sliceOf(task, plane, x, y, isTraining ? BUDGET.training : BUDGET.settled);
  return {
    plane,
    best: null,
    x,
    y,
    isToScale: false,
    contours: contoursOfSlice(slice),
    sampled: sampledOf(task, slice.examples),
    through: finished.flatMap((weights, k) => (weights && liesIn(plane, weights) ? k : [])),
  };
}
