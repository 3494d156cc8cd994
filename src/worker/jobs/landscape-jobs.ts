import type { Setup } from "../../experiment/schema";
import { dot } from "../../math/vector";
import type { Work } from "../../math/work";
import { arrowsAt } from "../../training/studies/arrows";
import { type Landscape, type Sight, survey } from "../../training/studies/landscape";
import { type Plane, type Point, pathOn, project } from "../../training/studies/plane";
import type { AnyTrace } from "../../training/trace";
import { type Stop, stopsOf, withinEpochs } from "../../training/updates";
import type { Context, RunRef } from "../workspace";
import type { Points, RunParams } from "./run-jobs";

/** The map is `through` runs by their ids. */
export function* landscape(
  { workspace }: Context<never>,
  { setup, runs, ...sight }: Sight & { setup: Setup; runs: RunRef[] },
): Work<Landscape & { setup: Setup }> {
  const cache = yield* workspace.anyCacheFor(setup);
  const traces: AnyTrace[] = [];
  for (const run of runs) traces.push(yield* cache.trace(run));
  const found = yield* survey(cache.task, traces, sight);
  return { ...found, setup, through: found.through.map((k) => runs[k].id) };
}

export interface Path extends Points {
  /** With a fraction for an update within an epoch. */
  epochs: number[];
  hasDiverged: boolean;
}

export function* path(
  { workspace, preview }: Context<Path>,
  { setup, run, plane }: RunParams & { plane: Plane },
): Work<Path> {
  const trace = yield* (yield* workspace.anyCacheFor(setup)).trace(run);
  let within: Stop[] = [];
  const projected = (): Path => {
    // On a bowl a point is placed by its loss.
    const stops = stopsOf(trace, plane.bowl ? within.filter(({ loss }) => !Number.isNaN(loss)) : within);
    const points = pathOn(plane, trace, stops);
    const [xs, ys] = [0, 1].map((axis) => new Float64Array(points.map((point) => point[axis])));
    return { xs, ys, epochs: stops.map(({ epoch }) => epoch), hasDiverged: trace.status === "diverged" };
  };
  preview(projected);
  within = yield* withinEpochs(trace);
  if (!run.paused) yield* trace.train();
  return projected();
}

/** `Arrows`, as seen in a plane. */
export interface FlatArrows {
  from: Point;
  step: Point;
  velocity: Point | null;
  downhill: Point;
  addsUp: boolean;
}

export function* arrows(
  { workspace }: Context<never>,
  { setup, run, plane, epoch }: RunParams & { plane: Plane; epoch: number },
): Work<FlatArrows | null> {
  const trace = yield* (yield* workspace.anyCacheFor(setup)).trace(run);
  if (!run.paused) yield* trace.train(Math.floor(epoch) + 1);
  const found = yield* arrowsAt(trace, epoch);
  if (!found) return null;
  const { from, step, velocity, downhill, addsUp } = found;
  const shadowOf = (change: Float64Array): Point => [dot(plane.axes[0], change), dot(plane.axes[1], change)];
  return {
    from: project(plane, from),
    step: shadowOf(step),
    velocity: velocity && shadowOf(velocity),
    downhill: shadowOf(downhill),
    addsUp,
  };
}
