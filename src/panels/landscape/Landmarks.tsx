import { bisectRight, groups } from "d3-array";
import type { ReactNode } from "react";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { formatNumber } from "../../math/format";
import type { Landscape } from "../../training/studies/landscape";
import type { Point } from "../../training/studies/plane";
import type { Contour } from "../../training/studies/slice";
import { useFrame } from "../../ui/chart/frame";
import { type Label, Labels } from "../../ui/chart/Labels";
import { Dot, pixel } from "../../ui/chart/layers";
import { isWithin } from "../../ui/chart/placement";
import { INK, strokeAttributes } from "../../ui/strokes";
import { lengthInSight } from "./Paths";

/** The contours that say their loss, counted from the lowest. */
const NUMBERED = [4, 7];
/** In pixels: the last stretch of a path, which its name keeps away from. */
const END_ROOM = 60;
const GAP = [NaN, NaN];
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
  // Short of the edges, along which a contour that leaves the map is closed.
  const rightHalf = {
    left: frame.left + frame.width / 2,
    top: frame.top + 8,
    width: frame.width / 2 - 8,
    height: frame.height - 16,
  };
  const numbered = ({ loss, rings }: Contour): Label => {
    // Only on the right, since beside the start it would pass for the start's loss.
    const isRight = ([a, b]: Point): boolean => isWithin(frame.x(a), frame.y(b), rightHalf);
    const points = rings.flatMap((ring) => [...ring.map((point) => (isRight(point) ? point : GAP)), GAP]);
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
  const ways = runs.map(({ id, name, stroke, result }) => {
    const epoch = snapshots.find((run) => run.id === id)?.result.epoch ?? 0;
    const count = Math.min(bisectRight(result.epochs, epoch), lengthInSight(result, frame));
    // A name is best placed just short of the end: paths start in one crowd, and often end in another.
    const [xs, ys] = [result.xs, result.ys].map((values) => values.slice(0, count).reverse());
    const away = (a: number, k: number): number =>
      Math.hypot(frame.x(a) - frame.x(xs[0]), frame.y(ys[k]) - frame.y(ys[0]));
    const cut = Math.max(0, xs.findIndex((a, k) => away(a, k) > END_ROOM * frame.scale) - 1);
    const leaves = xs.some((a, k) => !isWithin(frame.x(a), frame.y(ys[k]), frame));
    const text = leaves ? `${name}, partly off the map` : name;
    return {
      label: { key: id, text, stroke, xs: xs.subarray(cut), ys: ys.subarray(cut) },
      end: { xs: xs.subarray(0, cut + 1), ys: ys.subarray(0, cut + 1) },
      hasTenth:
        count > 10 && Math.abs(frame.x(result.xs[10]) - frame.x(result.xs[0])) > END_ROOM * frame.scale,
    };
  });
  // One numbered dot tells what the others are.
  const tenth = runs
    .filter((_, k) => k === 0 && runs.length <= 3 && ways[k].hasTenth)
    .map(
      ({ stroke, result }): Label => ({
        key: "tenth",
        text: "epoch 10",
        stroke,
        xs: [result.xs[10]],
        ys: [result.ys[10]],
        isPlain: true,
        clearance: 3,
      }),
    );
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
    ...ways.map(({ label }) => label),
    ...tenth,
    ...landscape.contours.filter((_, k) => NUMBERED.includes(k)).map(numbered),
  ];
  return (
    <>
      {!isDraggable && starts.map(({ id, x, y }) => <Dot key={id} x={x} y={y} color={INK.color} hollow />)}
      <Labels labels={labels} avoid={ways.map(({ end }) => end)} />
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
