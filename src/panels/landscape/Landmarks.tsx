import { bisectRight, groups } from "d3-array";
import type { ReactNode } from "react";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { formatNumber } from "../../math/format";
import type { Contour } from "../../training/studies/contours";
import type { Landscape } from "../../training/studies/landscape";
import type { Point } from "../../training/studies/plane";
import { useFrame } from "../../ui/chart/frame";
import { type Label, Labels } from "../../ui/chart/Labels";
import { Dot, pixel } from "../../ui/chart/layers";
import { isWithin } from "../../ui/chart/placement";
import { INK, strokeAttributes } from "../../ui/strokes";
import { lengthInSight } from "./Paths";

/** The contours that say their loss, counted from the lowest. */
const NUMBERED = [5, 9];
const CROSS = "M-11 0H11M0 -11V11";

/** The start, and the names of all that is on the map. */
export function Landmarks({
  landscape,
  isDraggable,
}: {
  landscape: Landscape;
  isDraggable: boolean;
}): ReactNode {
  const frame = useFrame();
  const shown = useShownRuns();
  const runs = useRunResults("path", shown);
  const curves = useRunResults("curve", shown);
  const snapshots = useRunResults("snapshot", shown);
  const { best } = landscape;
  const starts = groups(
    runs,
    ({ result: { xs, ys } }) => `${pixel(frame.x(xs[0]))} ${pixel(frame.y(ys[0]))}`,
  ).map(([, [{ id, result }]]) => ({ id, x: result.xs[0], y: result.ys[0] }));
  const startText = (id: number): string => {
    const loss = curves.find((run) => run.id === id)?.result.start;
    return isDraggable ? `Start: loss ${formatNumber(loss, 3)}` : "Start";
  };
  const numbered = ({ loss, rings }: Contour): Label => {
    const points = rings.flatMap((ring) => [...ring, [NaN, NaN]]);
    const [xs, ys] = [0, 1].map((k) => points.map((point) => point[k]));
    return {
      key: `loss ${loss}`,
      text: `loss ${formatNumber(loss, 3)}`,
      stroke: INK,
      xs,
      ys,
      isPlain: true,
      isBackdrop: true,
    };
  };
  const labels: Label[] = [
    ...(best ? [{ key: "best", text: "Best", stroke: INK, xs: [best[0]], ys: [best[1]], clearance: 5 }] : []),
    ...starts.map(({ id, x, y }) => ({
      key: `start ${id}`,
      text: startText(id),
      stroke: INK,
      xs: [x],
      ys: [y],
      clearance: 6,
    })),
    ...runs.map(({ id, name, stroke, result }) => {
      // From the end, since all paths start in the same crowd.
      const epoch = snapshots.find((run) => run.id === id)?.result.epoch ?? 0;
      const count = Math.min(bisectRight(result.epochs, epoch), lengthInSight(result, frame));
      const [xs, ys] = [result.xs, result.ys].map((values) => values.slice(0, count).reverse());
      const leaves = xs.some((a, k) => !isWithin(frame.x(a), frame.y(ys[k]), frame));
      return { key: id, text: leaves ? `${name}, partly off the map` : name, stroke, xs, ys };
    }),
    ...landscape.contours.filter((_, k) => NUMBERED.includes(k)).map(numbered),
  ];
  return (
    <>
      {!isDraggable && starts.map(({ id, x, y }) => <Dot key={id} x={x} y={y} color={INK.color} hollow />)}
      <Labels labels={labels} />
    </>
  );
}

/** Its arms show from under the runs that end on it. */
export function BestMark({ at: [a, b] }: { at: Point }): ReactNode {
  const { x, y, scale } = useFrame();
  return (
    <path
      d={CROSS}
      transform={`translate(${pixel(x(a))} ${pixel(y(b))}) scale(${scale})`}
      {...strokeAttributes(INK)}
    />
  );
}
