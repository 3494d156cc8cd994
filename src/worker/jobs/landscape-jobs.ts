import type { Setup } from "../../experiment/schema";
import type { Work } from "../../math/work";
import { type Landscape, survey } from "../../training/studies/landscape";
import { type Plane, type Point, pathOn } from "../../training/studies/plane";
import type { Trace } from "../../training/trace";
import type { Context, RunRef } from "../workspace";
import type { Points, RunParams } from "./run-jobs";

/** `axes` names two weights; null leaves the choice of plane open. The map is `through` runs by their ids. */
export function* landscape(
  { workspace }: Context<never>,
  { setup, runs, axes }: { setup: Setup; runs: RunRef[]; axes: Point | null },
): Work<Landscape & { setup: Setup }> {
  const cache = yield* workspace.cacheFor(setup);
  const traces: Trace[] = [];
  for (const run of runs) traces.push(yield* cache.trace(run));
  const found = yield* survey(cache.task, traces, axes);
  return { ...found, setup, through: found.through.map((k) => runs[k].id) };
}

export interface Path extends Points {
  epochs: number[];
  hasDiverged: boolean;
}

export function* path(
  { workspace, preview }: Context<Path>,
  { setup, run, plane }: RunParams & { plane: Plane },
): Work<Path> {
  const trace = yield* (yield* workspace.cacheFor(setup)).trace(run);
  const projected = (): Path => {
    const points = pathOn(plane, trace);
    const [xs, ys] = [0, 1].map((axis) => new Float64Array(points.map((point) => point[axis])));
    return {
      xs,
      ys,
      epochs: trace.marks.map(({ epoch }) => epoch),
      hasDiverged: trace.status === "diverged",
    };
  };
  preview(projected);
  if (!run.paused) yield* trace.train();
  return projected();
}
