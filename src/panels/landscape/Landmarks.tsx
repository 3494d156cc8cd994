import { groups } from "d3-array";
import type { ReactNode } from "react";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { formatNumber } from "../../math/format";
import { useView } from "../../store/page";
import type { Landscape } from "../../training/studies/landscape";
import type { Point } from "../../training/studies/plane";
import type { Contour } from "../../training/studies/slice";
import { useFrame } from "../../ui/chart/frame";
import { type Label, Labels } from "../../ui/chart/Labels";
import { Dot, pixel, Trail } from "../../ui/chart/layers";
import { INK, strokeAttributes } from "../../ui/strokes";
import { arrowsOf, labelOf } from "./Arrows";
import { isOnGround, type Lens, pixelOf, spotOf } from "./lens";
import { useLens } from "./OnGround";
import { pathUpTo } from "./Paths";
import { type Line, wayOf } from "./way";

/** The contours that say their loss, counted from the lowest. */
const NUMBERED = [4, 7];
/** In pixels: on a narrower map a number spans many contours, and passes for that of the hollow beneath it. */
const NARROW = 300;
/** In pixels: the last stretch of a path, which its name keeps away from. */
const END_ROOM = 60;
const GAP = [NaN, NaN];
const CROSS_ARM = 11;
const CROSS = `M${-CROSS_ARM} 0H${CROSS_ARM}M0 ${-CROSS_ARM}V${CROSS_ARM}`;

const isOnMap = ({ frame }: Lens, [a, b]: Point): boolean => isOnGround(spotOf(frame, a, b));

const lineThrough = (pixels: number[][]): Line => ({
  xs: pixels.map(([column]) => column),
  ys: pixels.map(([, row]) => row),
});

interface Props {
  landscape: Landscape;
  /** What the map is of: "loss" or "height". */
  measure: string;
  isDraggable: boolean;
}

/** The start, and the names of all that is on the map. */
export function Landmarks({ landscape, measure, isDraggable }: Props): ReactNode {
  const lens = useLens();
  const { scale, width } = useFrame();
  const shown = useShownRuns();
  const runs = useRunResults("path", shown);
  const curves = useRunResults("curve", shown);
  const snapshots = useRunResults("snapshot", shown);
  const arrows = useRunResults("arrows", shown).flatMap(({ result, stroke }) =>
    result ? arrowsOf(result, lens, stroke.color) : [],
  );
  const isAtEnd = useView(({ cursor }) => cursor === null);
  const { best, plane } = landscape;
  const named = (key: string, text: string, at: Point, clearance: number): Label[] =>
    isOnMap(lens, at) ? [{ key, text, stroke: INK, clearance, ...lineThrough([pixelOf(lens, at)]) }] : [];
  const starts = groups(
    runs.map(({ id, result }) => ({ id, at: [result.xs[0], result.ys[0]] as Point })),
    ({ at }) => pixelOf(lens, at).map(pixel).join(),
  ).flatMap(([, [start]]) => (isOnMap(lens, start.at) ? [start] : []));
  const startText = (id: number): string => {
    const loss = curves.find((run) => run.id === id)?.result.start;
    return isDraggable && Number.isFinite(loss) ? `Start: ${measure} ${formatNumber(loss, 3)}` : "Start";
  };
  const numbered = ({ loss, rings }: Contour): Label => {
    // Only on the right, since beside the start it would pass for the start's loss. Rings are closed along the edges.
    const placed = (point: Point): number[] => {
      const [u, v] = spotOf(lens.frame, ...point);
      return u > 0.5 && u < 0.95 && v > 0.05 && v < 0.95 && !lens.isHidden?.([u, v])
        ? lens.place([u, v])
        : GAP;
    };
    // Text lies along a level stretch. On a steep one it would cross other contours, and pass for their number.
    const level = (pixels: number[][]): number[][] =>
      pixels.map(([x, y], k) => {
        const [nextX, nextY] = pixels[k + 1] ?? GAP;
        return Math.abs(nextY - y) < Math.abs(nextX - x) / 2 ? [x, y] : GAP;
      });
    return {
      key: `loss ${loss}`,
      text: `${measure} ${formatNumber(loss, 3)}`,
      stroke: INK,
      ...lineThrough(rings.flatMap((ring) => level(ring.map(placed)))),
      isPlain: true,
      isBackdrop: true,
    };
  };
  const ways = runs.map(({ id, name, stroke, result }) => {
    const snapshot = isAtEnd ? undefined : snapshots.find((run) => run.id === id)?.result;
    const { bold, leavesMap } = wayOf(lens, snapshot ? pathUpTo(result, plane, snapshot) : result, scale);
    // A name is best placed just short of the end: paths start in one crowd, and often end in another.
    const [xs, ys] = [bold.xs.reverse(), bold.ys.reverse()];
    const isClear = (column: number, k: number): boolean =>
      Math.hypot(column - xs[0], ys[k] - ys[0]) > END_ROOM * scale;
    const cut = Math.max(0, xs.findIndex(isClear) - 1);
    const text = leavesMap ? `${name}, partly off the map` : name;
    return {
      label: { key: id, text, stroke, xs: xs.slice(cut), ys: ys.slice(cut) },
      end: { xs: xs.slice(0, cut + 1), ys: ys.slice(0, cut + 1) },
    };
  });
  const creases = landscape.creases.map((axis) => {
    const { x, y } = lens.frame;
    return wayOf(lens, { xs: axis === 0 ? [0, 0] : x, ys: axis === 0 ? y : [0, 0], hasDiverged: false }).bold;
  });
  const crosses = landscape.minima.map((at) => {
    const [x, y] = pixelOf(lens, at);
    const arm = CROSS_ARM * scale;
    return { xs: [x - arm, x + arm, NaN, x, x], ys: [y, y, NaN, y - arm, y + arm] };
  });
  const hasNumbers = arrows.length === 0 && width >= NARROW * scale;
  const labels: Label[] = [
    ...arrows.map(labelOf),
    ...(best ? named("best", "Best", best, 7) : []),
    ...starts.flatMap(({ id, at }) => named(`start ${id}`, startText(id), at, 8)),
    ...ways.map(({ label }) => label),
    ...creases
      .slice(0, 1)
      .map((line) => ({ key: "crease", text: "L1 crease", stroke: INK, isPlain: true, ...line })),
    ...landscape.contours.filter((_, k) => hasNumbers && NUMBERED.includes(k)).map(numbered),
  ];
  return (
    <>
      {creases.map((line, k) => (
        <Trail key={landscape.creases[k]} {...line} stroke={{ ...INK, width: 1, dash: "3 3" }} />
      ))}
      {!isDraggable &&
        starts.map(({ id, at }) => {
          const [x, y] = pixelOf(lens, at);
          return <Dot key={id} x={x} y={y} color={INK.color} hollow />;
        })}
      <Labels
        labels={labels}
        avoid={[
          ...crosses,
          ...ways.map(({ end }) => end),
          ...arrows.map(({ from, to }) => lineThrough([from, to])),
        ]}
      />
    </>
  );
}

/** A lowest point. Its arms show from under the runs that end on it. */
export function Cross({ at }: { at: Point }): ReactNode {
  const lens = useLens();
  const { scale } = useFrame();
  return (
    isOnMap(lens, at) && (
      <path
        d={CROSS}
        opacity={lens.isHidden?.(spotOf(lens.frame, ...at)) ? 0.3 : undefined}
        transform={`translate(${pixelOf(lens, at).map(pixel)}) scale(${scale})`}
        pointerEvents="none"
        {...strokeAttributes(INK)}
      />
    )
  );
}
