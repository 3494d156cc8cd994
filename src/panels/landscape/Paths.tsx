import { bisectRight, range } from "d3-array";
import { memo, type ReactNode } from "react";
import { isShown } from "../../connected/runs";
import type { Run } from "../../experiment/schema";
import { useProject, useView } from "../../store/page";
import { useJob, useValue } from "../../store/results/results";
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
function dotsOn({ xs, ys, epochs }: Path, count: number, every: number, { x, y, scale }: Frame): number[][] {
  const unbroken = range(0, Math.min(count, DOTTED + 1), every).filter((k) => epochs[k] === k);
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
  // Later runs end in smaller dots, so that runs which end together all show.
  return (
    <>
      {runs.map((run) => (
        <RunPath key={run.id} run={run} plane={plane} />
      ))}
      {runs.map(({ id }, k) => (
        <RunEnd
          key={id}
          id={id}
          plane={plane}
          radius={4.5 + Math.min(2.5, 6 / runs.length) * (runs.length - 1 - k)}
        />
      ))}
    </>
  );
}

/** A run's way down, as far as the cursor. */
const RunPath = memo(function RunPath({ run, plane }: { run: Run; plane: Plane }): ReactNode {
  const setup = useSetup();
  const ref = useRunRef(run);
  const { value: path } = useJob("path", ref ? { setup, run: ref, plane } : null, run.id);
  const reached = useView(({ cursor }) => bisectRight(path?.epochs ?? [], cursor ?? Infinity));
  const frame = useFrame();
  if (!path) return null;
  const stroke = strokeOf(run.id);
  const count = Math.min(reached, lengthInSight(path, frame));
  const [xs, ys] = [path.xs.subarray(0, count), path.ys.subarray(0, count)];
  return (
    <>
      <Trail xs={xs} ys={ys} stroke={{ ...stroke, width: 2.25 }} name={`path ${run.id}`} />
      <Dots at={dotsOn(path, count, 1, frame)} color={stroke.color} radius={2.2} />
      <Dots at={dotsOn(path, count, 10, frame)} color={stroke.color} radius={3.2} />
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
  const [x, y] = project(plane, snapshot.weights);
  return <Dot x={x} y={y} color={strokeOf(id).color} radius={radius} />;
});
