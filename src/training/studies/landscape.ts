import { max } from "d3-array";
import { bounds } from "../../math/vector";
import type { Work } from "../../math/work";
import type { SurfaceTask } from "../surfaces/surface-task";
import { type AnyTask, isSurface, type Task } from "../task";
import type { AnyTrace } from "../trace";
import { type Stop, stopsOf, withinEpochs } from "../updates";
import { contoursOf, curvaturesOn, isQuick, lossOn } from "./contours";
import { type Extent, grown, lengthOf, widened } from "./extent";
import {
  liesIn,
  type Plane,
  type Point,
  planeOfValley,
  planeOfWeights,
  planeThrough,
  project,
} from "./plane";
import { type Contour, contoursOfSlice, finer, gridOf, type Slice, sampleOf, sliceOf } from "./slice";

/** How the map is to be seen. */
export interface Sight {
  /** Two weights; left out, the plane that shows most. */
  axes?: Point | null;
  /** Left out, it is framed on the paths. */
  extent?: Extent | null;
  /** The plot's width over its height. */
  aspect?: number;
  isTilted?: boolean;
}

/** A map of the loss: all that is needed to draw it, however it was found. */
export interface Landscape extends Extent {
  plane: Plane;
  /** Where the lowest point is, if one is known. */
  best: Point | null;
  /** On a surface, the minima in its frame. */
  minima: Point[];
  /** The axes at whose 0 an L1 penalty folds the ground. */
  creases: number[];
  /** The heights, if it is tilted. */
  relief: Slice | null;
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
const BUDGET = { settled: 1e9, relief: 3e8, training: 1e8 };

/** A path stays in view while its loss is within this many times its start. One that ends up higher leaves sooner. */
const IN_VIEW = { returning: 30, leaving: 2 };
const VISITS_PER_RUN = 120;
/** What a path is given beyond its own reach. */
const MARGIN = 1.12;
/** Around the paths of two weights, on each side, as a share of their reach. */
const SURROUND = 0.16;
/** A map is to scale unless filling its plot would make a side more than this many times as long. */
const MOST_WIDENED = { round: 2.6, narrow: 1.25 };
/** A valley is narrow once it curves this many times more one way than the other. */
const NARROW = 10;
/** The longest that a valley's map is, against its width. */
const LONGEST = 25;
/** A flat map reaches this share beyond each side, since its plot's shape is known only roughly. */
const OVERSCAN = 0.08;

/** Among powers, or raw features of unlike scales, nearly all of the way to the best makes no odds to the loss. */
const isRavine = ({ quadratic, problem: { settings } }: Task): boolean =>
  quadratic !== undefined &&
  (settings.degree > 1 ||
    (settings.scaling === "none" && (quadratic.curvature.isWide || quadratic.curvature.condition >= 1e5)));

interface Visit {
  weights: Float64Array;
  loss?: number;
}

function* visited(trace: AnyTrace): Work<Visit[]> {
  const stops = stopsOf(trace, yield* withinEpochs(trace));
  const { losses, epoch, basis } = trace;
  const stride = Math.ceil(stops.length / VISITS_PER_RUN) | 1;
  const ceiling = losses[0] * (losses[epoch] <= losses[0] ? IN_VIEW.returning : IN_VIEW.leaving);
  const lossOf = (stop: Stop): number =>
    Number.isNaN(stop.loss) ? losses[Math.ceil(stop.epoch)] : stop.loss;
  const isNear = (stop: Stop): boolean => Number.isFinite(lossOf(stop)) && lossOf(stop) <= ceiling;
  const start = trace.weightsOf(trace.marks[0]);
  return stops
    .filter((stop, k) => (k < 20 || k % stride === 0 || k === stops.length - 1) && isNear(stop))
    .map((stop) => ({
      weights: stop.epoch === 0 ? start : basis.leave(stop.state.subarray(0, start.length)),
      loss: lossOf(stop),
    }));
}

/** To scale, and so widened to the plot's shape, unless that would leave too little of the plot to what matters. */
function filling(x: Point, y: Point, { aspect = 1 }: Sight, isNarrow = false): Extent {
  const tooWide = lengthOf(x) / lengthOf(y) / aspect;
  const isToScale = Math.max(tooWide, 1 / tooWide) <= MOST_WIDENED[isNarrow ? "narrow" : "round"];
  return widened({ x, y, isToScale }, aspect);
}

/** The ground to measure. */
const groundOf = ({ x, y }: Extent, { isTilted }: Sight): [Point, Point] =>
  isTilted ? [x, y] : [grown(x, OVERSCAN), grown(y, OVERSCAN)];

const PLAIN = { best: null, minima: [], creases: [], sampled: null, through: [] };

function* overSurface({ train, frame, minima }: SurfaceTask, sight: Sight): Work<Landscape> {
  const extent = sight.extent ?? filling(frame.x, frame.y, sight);
  const grid = yield* gridOf(([x, y]) => train.at(x, y), ...groundOf(extent, sight));
  return {
    ...PLAIN,
    ...extent,
    plane: planeOfWeights(new Float64Array(2), [0, 1]),
    minima: minima.map(({ at }) => at),
    relief: sight.isTilted ? grid : null,
    contours: contoursOfSlice(grid),
  };
}

/** Maps the loss on a plane. */
export function* survey(task: AnyTask, traces: AnyTrace[], sight: Sight = {}): Work<Landscape> {
  if (isSurface(task)) return yield* overSurface(task, sight);
  const { curvature } = task;
  const { axes } = sight;
  if (!task.best || !curvature || task.reference?.isPartial || task.model.outputs > 1)
    return yield* throughThePaths(task, traces, sight);

  const visits: Visit[] = [];
  for (const trace of traces) visits.push(...(yield* visited(trace)));
  const { weights, loss: lowest } = yield* task.best();
  const start = visits[0] ?? { weights: new Float64Array(task.model.size) };
  const plane = axes ? planeOfWeights(weights, axes) : planeOfValley(curvature, weights, start.weights);
  // In a ravine, shadows would leave every run by the start, however much of its loss it had shed.
  const curvatures = curvaturesOn(curvature, plane);
  if (!axes && isRavine(task) && curvatures[0] > 0) plane.bowl = { lowest, curvatures };
  const offsetOf = (visit: Visit): Point => project({ ...plane, centre: [0, 0] }, visit.weights, visit.loss);
  const first = offsetOf(start).map(Math.abs) as Point;
  const around = (axes ? aroundThePaths : alongTheValley)(
    first,
    asHighAs(first, curvatures),
    visits.map(offsetOf),
  );
  const [x, y] = around.map((ends, k) => ends.map((end) => end + plane.centre[k]) as Point);
  const isNarrow = Math.max(...curvatures) > NARROW * Math.min(...curvatures);
  const extent = sight.extent ?? filling(x, y, sight, isNarrow);
  const ground = groundOf(extent, sight);
  const reach = ground.map(([low, high], k) =>
    Math.max(plane.centre[k] - low, high - plane.centre[k]),
  ) as Point;
  const sample = sampleOf(task, isQuick(task) ? Infinity : MOST_EXAMPLES);
  const found = { ...PLAIN, ...extent, plane, best: plane.centre, creases: creasesOf(task, axes) };
  // Rings round the best would pass a small map far from it by.
  const isFar = reach.some((each, k) => each > 1.5 * lengthOf(ground[k]));
  const grid = isFar || sight.isTilted ? yield* measure(task, plane, ground, BUDGET.relief) : null;
  return {
    ...found,
    relief: sight.isTilted ? grid : null,
    contours: grid ? contoursOfSlice(grid) : yield* contoursOf(task, curvature, plane, reach, sample),
    sampled: sampledOf(task, grid?.examples ?? sample.y.length),
  };
}

function creasesOf({ settings, model }: Task, axes: Sight["axes"]): number[] {
  const isPenalised = (j: number): boolean => model.penalised.some(([from, to]) => j >= from && j < to);
  return axes && settings.l1 > 0 ? [0, 1].filter((k) => isPenalised(axes[k])) : [];
}

/** A fine grid of the loss, and how many examples it is of. */
function* measure(
  task: Task,
  plane: Plane,
  [x, y]: [Point, Point],
  budget: number,
): Work<Slice & { examples: number }> {
  if (!isQuick(task)) {
    const slice = yield* sliceOf(task, plane, x, y, budget);
    return { ...finer(slice), examples: slice.examples };
  }
  const lossAt = lossOn(task, task.problem.sets.train, plane);
  const grid = yield* gridOf(([a, b]) => lossAt([a - plane.centre[0], b - plane.centre[1]]), x, y);
  return { ...grid, examples: task.scales.examples };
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
function alongTheValley(start: Point, level: Point, visits: Point[]): [Point, Point] {
  const span = Math.hypot(...start);
  const behind = holding(MARGIN * Math.max(start[0], start[1] / 2), visits, ([a]) => -a);
  const beyond = holding(0.35 * behind, visits, ([a]) => a);
  const length = behind + beyond;
  const least = Math.max(2 * start[1], Math.min(1.8 * level[1], 0.4 * span), length / LONGEST / 2);
  const side = holding(least, visits, ([, b]) => Math.abs(b));
  return [
    [-behind, beyond],
    [-side, side],
  ];
}

/** What holds the best and every visit, and is broad enough to show the contours bend. All is measured from the best. */
function aroundThePaths(start: Point, level: Point, visits: Point[]): [Point, Point] {
  const reaches = [0, 1].map((k) => bounds([0, ...visits.map((offset) => offset[k])]));
  const longest = Math.max(...start, ...reaches.map(lengthOf)) || 1;
  return reaches.map(([low, high], k) => {
    const least = 0.6 * (Math.min(level[k], longest) || longest);
    const spare = Math.max(0, least - (high - low)) / 2;
    return grown([low - spare, high + spare], SURROUND);
  }) as [Point, Point];
}

const sampledOf = ({ moments }: Task, examples: number): number | null =>
  examples < moments.train.count ? examples : null;

/** Moving every class's weights alike changes no probability, so a map along that move would show nothing. */
function withoutSharedMove(
  { outputs, shape, size }: Task["model"],
  weights: Float64Array,
  start: Float64Array,
): Float64Array {
  if (outputs === 1 || shape) return weights;
  const width = size / outputs;
  const shared = new Float64Array(width);
  for (let j = 0; j < size; j++) shared[j % width] += (weights[j] - start[j]) / outputs;
  return weights.map((weight, j) => weight - shared[j % width]);
}

/** Where no lowest point is known: a slice through a start and two runs' ends, or a lone run's end and its widest turn. */
function* throughThePaths(task: Task, traces: AnyTrace[], sight: Sight): Work<Landscape> {
  const { axes } = sight;
  const hasDiverged = (trace: AnyTrace): number => Number(trace.status === "diverged");
  const paths: Float64Array[][] = [];
  for (const trace of traces.toSorted((a, b) => hasDiverged(a) - hasDiverged(b)))
    paths.push((yield* visited(trace)).map(({ weights }) => weights));
  const visits = paths.flat();
  const start = visits[0] ?? task.model.start("random", task.problem.settings.seed);
  const ends = paths.map((path) => path.slice(-1));
  const evened = (weights: Float64Array): Float64Array => withoutSharedMove(task.model, weights, start);
  const plane = axes
    ? planeOfWeights(ends.flat()[0] ?? start, axes)
    : planeThrough(
        start,
        [...ends, visits].map((group) => group.map(evened)),
      );
  const points = [plane.centre, ...visits.map((weights) => project(plane, weights))];
  const ranges = [0, 1].map((k) => bounds(points.map((point) => point[k])));
  const longest = max(ranges, ([low, high]) => high - low) || 1;
  const [x, y] = ranges.map(([low, high]): Point => {
    const spare = SURROUND * Math.max(high - low, longest / 2);
    return [low - spare, high + spare];
  });
  // Runs go on training while the grid is measured.
  const finished = traces.map((trace) => trace.status === "finished" && trace.weightsOf(trace.latest));
  const isTraining = traces.some(({ status }) => status === "training");
  const extent = sight.extent ?? { x, y, isToScale: false };
  const slice = yield* measure(
    task,
    plane,
    [extent.x, extent.y],
    isTraining ? BUDGET.training : BUDGET.settled,
  );
  return {
    ...PLAIN,
    ...extent,
    plane,
    relief: sight.isTilted ? slice : null,
    contours: contoursOfSlice(slice),
    sampled: sampledOf(task, slice.examples),
    through: finished.flatMap((weights, k) => (weights && liesIn(plane, weights) ? k : [])),
  };
}
