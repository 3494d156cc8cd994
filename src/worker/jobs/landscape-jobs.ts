import type { Setup } from "../../experiment/schema";
import { bounds } from "../../math/vector";
import type { Work } from "../../math/work";
import {
  type Contour,
  contoursOf,
  type Plane,
  type Point,
  pathOn,
  planeOfPaths,
  planeOfWeights,
  project,
} from "../../training/studies/landscape";
import type { Trace } from "../../training/trace";
import type { Context, RunRef } from "../workspace";
import type { Points, RunParams } from "./run-jobs";

export interface Landscape {
  plane: Plane;
  /** The ranges that hold the optimum and the paths. */
  x: Point;
  y: Point;
  contours: Contour[];
}

/** A path is worth keeping in view while its loss stays within this many times its start. */
const IN_VIEW = 30;
const VISITS_PER_RUN = 120;

function visited(trace: Trace): Float64Array[] {
  const { marks, losses } = trace;
  const stride = Math.ceil(marks.length / VISITS_PER_RUN) | 1;
  const isNear = (epoch: number): boolean =>
    Number.isFinite(losses[epoch]) && losses[epoch] <= IN_VIEW * losses[0];
  return marks
    .filter(({ epoch }, k) => (k < 8 || k % stride === 0) && isNear(epoch))
    .map((mark) => trace.weightsOf(mark));
}

/** `axes` names two weights; null takes the plane that best shows the paths. */
export function* landscape(
  { workspace }: Context<Landscape>,
  { setup, runs, axes }: { setup: Setup; runs: RunRef[]; axes: Point | null },
): Work<Landscape> {
  const cache = yield* workspace.cacheFor(setup);
  const visits: Float64Array[] = [];
  for (const run of runs) visits.push(...visited(yield* cache.trace(run)));
  const { best, model } = cache.task;
  const origin = best ? (yield* best()).weights : (visits.at(-1) ?? new Float64Array(model.size));
  const plane = axes ? planeOfWeights(origin, axes) : planeOfPaths(origin, visits);
  const points = [plane.centre, ...visits.map((weights) => project(plane, weights))];
  const [x, y] = [0, 1].map((axis) => bounds(points.map((point) => point[axis])));
  const reach = Math.max(x[1] - x[0], y[1] - y[0]) || 1;
  const padded = ([low, high]: Point): Point => [low - 0.15 * reach, high + 0.15 * reach];
  return {
    plane,
    x: padded(x),
    y: padded(y),
    contours: best ? yield* contoursOf(cache.task, plane, reach) : [],
  };
}

export interface Path extends Points {
  epochs: number[];
}

export function* path(
  { workspace, preview }: Context<Path>,
  { setup, run, plane }: RunParams & { plane: Plane },
): Work<Path> {
  const trace = yield* (yield* workspace.cacheFor(setup)).trace(run);
  const projected = (): Path => {
    const points = pathOn(plane, trace);
    const [xs, ys] = [0, 1].map((axis) => new Float64Array(points.map((point) => point[axis])));
    return { xs, ys, epochs: trace.marks.map(({ epoch }) => epoch) };
  };
  preview(projected);
  if (!run.paused) yield* trace.train();
  return projected();
}
