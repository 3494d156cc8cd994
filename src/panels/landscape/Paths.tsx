import { bisectRight, range } from "d3-array";
import { memo, type ReactNode } from "react";
import { isShown } from "../../connected/runs";
import type { Run } from "../../experiment/schema";
import { useProject, useView } from "../../store/page";
import { useSubscription, useValue } from "../../store/results/results";
import { useRunRef, useSetup } from "../../store/results/training";
import { type Plane, project } from "../../training/studies/plane";
import { type Frame, useFrame } from "../../ui/chart/frame";
import { Dot, Dots, Trail } from "../../ui/chart/layers";
import { strokeOf } from "../../ui/strokes";
import type { Path } from "../../worker/jobs/landscape-jobs";

/** A path holds every one of this many first epochs. */
const DOTTED = 100;
/** In pixels: dots any closer would run together, and hide the paths beneath. */
const APART = 5.5;

/** A dot at each multiple of `every` epochs, for as long as there is room between them. */
function dotsOn({ xs, ys, epochs }: Path, every: number, { x, y, scale }: Frame): number[][] {
  const unbroken = range(0, Math.min(xs.length, DOTTED + 1), every).filter((k) => epochs[k] === k);
  const points = unbroken.map((k) => [x(xs[k]), y(ys[k])]);
  return points.filter(
    ([a, b], k) => k > 0 && Math.hypot(a - points[k - 1][0], b - points[k - 1][1]) >= APART * scale,
  );
}

/** How many of a path's points to draw: a diverging one is followed only until it is out of sight. */
export function lengthInSight(
  { xs, ys, hasDiverged }: Path,
  { x, y, left, top, width, height }: Frame,
): number {
  const isFar = (a: number, k: number): boolean =>
    !(
      Math.abs(x(a) - left - width / 2) < 0.7 * width && Math.abs(y(ys[k]) - top - height / 2) < 0.7 * height
    );
  return (hasDiverged && xs.findIndex(isFar) + 1) || xs.length;
}

export function RunPaths({ plane }: { plane: Plane }): ReactNode {
  const runs = useProject(({ experiment }) => experiment.runs).filter(isShown);
  // Later runs have smaller dots, so that runs which go the same way all show.
  const bulkOf = (k: number): number => Math.min(1, 2.5 / runs.length) * (runs.length - 1 - k);
  return (
    <>
      {runs.map(({ id }) => (
        <Casing key={id} id={id} />
      ))}
      {runs.map((run) => (
        <PathRequest key={run.id} run={run} plane={plane} />
      ))}
      {runs.map(({ id }, k) => (
        <RunPath key={id} id={id} bulk={bulkOf(k)} />
      ))}
      {runs.map(({ id }, k) => (
        <RunEnd key={id} id={id} plane={plane} radius={4.5 + 2.5 * bulkOf(k)} />
      ))}
    </>
  );
}

/** A run's way down, as far as the cursor. */
function useWay(id: number): Path | undefined {
  const path = useValue("path", id);
  const reached = useView(({ cursor }) => bisectRight(path?.epochs ?? [], cursor ?? Infinity));
  const frame = useFrame();
  if (!path) return undefined;
  const count = Math.min(reached, lengthInSight(path, frame));
  return { ...path, xs: path.xs.subarray(0, count), ys: path.ys.subarray(0, count) };
}

/** Goes under all paths, so that every colour shows on every height. */
const Casing = memo(function Casing({ id }: { id: number }): ReactNode {
  const way = useWay(id);
  return way && <Trail xs={way.xs} ys={way.ys} stroke={{ color: "var(--surface)", width: 4.5 }} />;
});

/** Apart from the drawing, since a plane of thousands of weights is slow to compare each time that a path grows. */
const PathRequest = memo(function PathRequest({ run, plane }: { run: Run; plane: Plane }): null {
  const setup = useSetup();
  const ref = useRunRef(run);
  useSubscription("path", ref ? { setup, run: ref, plane } : null, run.id);
  return null;
});

const RunPath = memo(function RunPath({ id, bulk }: { id: number; bulk: number }): ReactNode {
  const way = useWay(id);
  const frame = useFrame();
  if (!way) return null;
  const stroke = strokeOf(id);
  return (
    <>
      <Trail xs={way.xs} ys={way.ys} stroke={{ ...stroke, width: 2.25 }} name={`path ${id}`} />
      <Dots at={dotsOn(way, 1, frame)} color={stroke.color} radius={2.2 + 0.5 * bulk} />
      <Dots at={dotsOn(way, 10, frame)} color={stroke.color} radius={2.8 + 1.7 * bulk} />
    </>
  );
});

/** Where a run stands at the cursor. */
const RunEnd = memo(function RunEnd({
  id,
  plane,
  radius,
}: {
  id: number;
  plane: Plane;
  radius: number;
}): ReactNode {
  const snapshot = useValue("snapshot", id);
  if (snapshot?.weights.length !== plane.origin.length || snapshot.diverged) return null;
  const [x, y] = project(plane, snapshot.weights, snapshot.loss);
  return <Dot x={x} y={y} color={strokeOf(id).color} radius={radius} />;
});
