import { bisectRight } from "d3-array";
import { memo, type ReactNode, useMemo } from "react";
import { isShown } from "../../connected/runs";
import type { Run } from "../../experiment/schema";
import { useProject, useView } from "../../store/page";
import { useSubscription, useValue } from "../../store/results/results";
import { useRunRef, useSetup } from "../../store/results/training";
import { type Plane, type Point, project } from "../../training/studies/plane";
import { useFrame } from "../../ui/chart/frame";
import { Dots, pixel, Trail } from "../../ui/chart/layers";
import { strokeOf } from "../../ui/strokes";
import type { Path } from "../../worker/jobs/landscape-jobs";
import type { RunSnapshot } from "../../worker/jobs/run-jobs";
import { isOnGround, spotOf } from "./lens";
import { useLens } from "./OnGround";
import { StartDiscs } from "./StartHandles";
import { wayOf } from "./way";

/** Where a run stands, unless it has diverged or is of another model. */
export const placeOn = (plane: Plane, snapshot: RunSnapshot | undefined): Point | null =>
  snapshot?.weights.length === plane.origin.length && !snapshot.diverged
    ? project(plane, snapshot.weights, snapshot.loss)
    : null;

/** A path as far as a snapshot, which may lie between its points. */
export function pathUpTo(path: Path, plane: Plane, snapshot: RunSnapshot): Omit<Path, "epochs"> {
  const count = bisectRight(path.epochs, snapshot.epoch);
  const end = path.epochs[count - 1] < snapshot.epoch && placeOn(plane, snapshot);
  const [xs, ys] = [path.xs, path.ys].map((values, k) =>
    end ? Float64Array.of(...values.subarray(0, count), end[k]) : values.subarray(0, count),
  );
  return { xs, ys, hasDiverged: path.hasDiverged };
}

export function RunPaths({ plane }: { plane: Plane }): ReactNode {
  const runs = useProject(({ experiment }) => experiment.runs).filter(isShown);
  // Later runs have smaller balls, so that runs which go the same way all show.
  const bulkOf = (k: number): number => Math.min(1, 2.5 / runs.length) * (runs.length - 1 - k);
  return (
    <>
      {runs.map((run) => (
        <PathRequest key={run.id} run={run} plane={plane} />
      ))}
      {runs.map(({ id }) => (
        <RunPath key={id} id={id} plane={plane} />
      ))}
      <StartDiscs />
      {runs.map(({ id }, k) => (
        <Ball key={id} id={id} plane={plane} radius={5 + 2.5 * bulkOf(k)} />
      ))}
    </>
  );
}

/** Apart from the drawing, since a plane of thousands of weights is slow to compare each time that a path grows. */
const PathRequest = memo(function PathRequest({ run, plane }: { run: Run; plane: Plane }): null {
  const setup = useSetup();
  const ref = useRunRef(run);
  useSubscription("path", ref ? { setup, run: ref, plane } : null, run.id);
  return null;
});

/** Widths in pixels. A path that is longer than `long` sides of the plot is drawn thin, or it would cover the others. */
const LINE = { usual: 2.25, thin: 1.4, long: 5 };

const RunPath = memo(function RunPath({ id, plane }: { id: number; plane: Plane }): ReactNode {
  const lens = useLens();
  const { scale, width, height } = useFrame();
  const path = useValue("path", id);
  const isAtEnd = useView(({ cursor }) => cursor === null);
  const snapshot = useValue("snapshot", id);
  const upTo = isAtEnd ? undefined : snapshot;
  const way = useMemo(
    () => path && wayOf(lens, upTo ? pathUpTo(path, plane, upTo) : path, scale),
    [lens, path, plane, upTo, scale],
  );
  if (!way) return null;
  const stroke = strokeOf(id);
  const isLong = way.length > LINE.long * Math.sqrt(width * height);
  return (
    <g pointerEvents="none">
      {way.faint && <Trail {...way.faint} stroke={{ color: stroke.color, width: 1, opacity: 0.16 }} />}
      {!isLong && (
        <Trail {...way.bold} stroke={{ ...stroke, color: "var(--surface)", width: 4.5, opacity: 0.7 }} />
      )}
      <Trail
        {...way.bold}
        // Dashes would dissolve a zigzag or a jitter.
        stroke={isLong ? { color: stroke.color, width: LINE.thin } : { ...stroke, width: LINE.usual }}
        name={`path ${id}`}
      />
      {!isLong && <Dots at={way.dots} color={stroke.color} radius={2.4} />}
    </g>
  );
});

/** Where a run stands at the cursor. */
const Ball = memo(function Ball({
  id,
  plane,
  radius,
}: {
  id: number;
  plane: Plane;
  radius: number;
}): ReactNode {
  const lens = useLens();
  const { scale } = useFrame();
  const place = placeOn(plane, useValue("snapshot", id));
  const spot = place && spotOf(lens.frame, ...place);
  if (!spot || !isOnGround(spot)) return null;
  const [column, row] = lens.place(spot).map(pixel);
  if (Number.isNaN(row)) return null;
  const isTilted = lens.isHidden !== undefined;
  const lift = isTilted ? 0.7 * radius : 0;
  return (
    <g
      transform={`translate(${column} ${row}) scale(${scale})`}
      opacity={lens.isHidden?.(spot) ? 0.45 : undefined}
      pointerEvents="none"
    >
      {isTilted && (
        <ellipse cx={2} cy={1} rx={1.1 * radius} ry={0.5 * radius} fillOpacity={0.3} fill="#000" />
      )}
      <circle cy={-lift} r={radius} fill={strokeOf(id).color} stroke="var(--surface)" />
      {isTilted && (
        <circle cx={-0.3 * radius} cy={-1.5 * lift} r={0.3 * radius} fill="#fff" fillOpacity={0.6} />
      )}
    </g>
  );
});
