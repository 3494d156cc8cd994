import { bisectRight } from "d3-array";
import { memo, type ReactNode } from "react";
import { isShown } from "../../connected/runs";
import type { Run } from "../../experiment/schema";
import { formatNumber } from "../../math/format";
import { useProject, useView } from "../../store/page";
import { useJob, useValue } from "../../store/results/results";
import { useRunRef, useSetup } from "../../store/results/training";
import { type Contour, type Plane, project } from "../../training/studies/landscape";
import { useFrame } from "../../ui/chart/frame";
import { Dot, Trail } from "../../ui/chart/layers";
import { strokeOf } from "../../ui/strokes";

const CONTOUR = "#7f9bb8";
const LABEL_SPACING = 30;

export const Contours = memo(function Contours({ contours }: { contours: Contour[] }): ReactNode {
  const { x, y, left, top, width, height } = useFrame();
  const rings = contours.map(({ loss, points }) => ({ loss, pixels: points.map(([a, b]) => [x(a), y(b)]) }));
  const labels: { loss: number; at: number[] }[] = [];
  for (const { loss, pixels } of rings.slice(3)) {
    const inside = pixels.filter(
      ([a, b]) => a > left + 24 && a < left + width - 24 && b > top + 10 && b < top + height - 10,
    );
    const at = inside.toSorted((p, q) => q[0] + q[1] - p[0] - p[1])[0];
    if (at && labels.every((other) => Math.hypot(other.at[0] - at[0], other.at[1] - at[1]) > LABEL_SPACING))
      labels.push({ loss, at });
  }
  return (
    <>
      {rings.map(({ loss, pixels }) => (
        <path
          key={loss}
          d={`M${pixels.map(([a, b]) => `${a.toFixed(1)} ${b.toFixed(1)}`).join("L")}Z`}
          fill={CONTOUR}
          fillOpacity={0.035}
          stroke={CONTOUR}
          strokeOpacity={0.5}
        />
      ))}
      {labels.map(({ loss, at }) => (
        <text key={loss} x={at[0]} y={at[1]} dy={3} textAnchor="middle" fontSize={10} fill="var(--muted)">
          {formatNumber(loss, 3)}
        </text>
      ))}
    </>
  );
});

export function RunPaths({ plane }: { plane: Plane }): ReactNode {
  const runs = useProject(({ experiment }) => experiment.runs);
  return runs.filter(isShown).map((run) => <RunPath key={run.id} run={run} plane={plane} />);
}

/** A run's way down, as far as the cursor. */
const RunPath = memo(function RunPath({ run, plane }: { run: Run; plane: Plane }): ReactNode {
  const setup = useSetup();
  const ref = useRunRef(run);
  const { value: path } = useJob("path", ref ? { setup, run: ref, plane } : null, run.id);
  const snapshot = useValue("snapshot", run.id);
  const isAtEnd = useView(({ cursor }) => cursor === null);
  const { x, y, left, top, width, height } = useFrame();
  if (!path) return null;
  const stroke = strokeOf(run.id);
  const now = snapshot?.weights.length === plane.origin.length ? project(plane, snapshot.weights) : null;
  // A diverging path is followed only until it is far out of sight.
  const lost = path.xs.findIndex(
    (a, k) => !(Math.hypot(x(a) - left - width / 2, y(path.ys[k]) - top - height / 2) < 2 * width),
  );
  const reached = isAtEnd || !snapshot ? path.epochs.length : bisectRight(path.epochs, snapshot.epoch);
  const count = lost >= 0 && snapshot?.diverged ? Math.min(reached, lost + 1) : reached;
  const [xs, ys] =
    isAtEnd && count === reached
      ? [path.xs, path.ys]
      : [path.xs.subarray(0, count), path.ys.subarray(0, count)];
  return (
    <>
      <Trail xs={xs} ys={ys} stroke={{ ...stroke, width: 1.75 }} name={`path ${run.id}`} />
      <Dot x={path.xs[0]} y={path.ys[0]} color={stroke.color} hollow />
      {now && <Dot x={now[0]} y={now[1]} color={stroke.color} radius={5} />}
    </>
  );
});
