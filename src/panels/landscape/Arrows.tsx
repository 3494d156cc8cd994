import type { ReactNode } from "react";
import { formatNumber, roundTo } from "../../math/format";
import { useSelectedRun } from "../../store/edits/view";
import { useView } from "../../store/page";
import { useJob } from "../../store/results/results";
import { epochOf, useRunRef, useSetup, useTimeline } from "../../store/results/training";
import type { Plane, Point } from "../../training/studies/plane";
import { useFrame } from "../../ui/chart/frame";
import type { Label } from "../../ui/chart/Labels";
import { pixel } from "../../ui/chart/layers";
import type { Pixel } from "../../ui/chart/placement";
import { INK, type Stroke, strokeAttributes, strokeOf } from "../../ui/strokes";
import type { FlatArrows } from "../../worker/jobs/landscape-jobs";
import { isOnGround, type Lens, pixelOf, spotOf } from "./lens";
import { useLens } from "./OnGround";

export interface Arrow {
  name: string;
  text: string;
  from: Pixel;
  to: Pixel;
  stroke: Stroke;
}

/** As shares of the map: arrows that are all shorter than the first are lengthened, alike, to about the second. */
const REACH = { least: 0.1, lengthened: 0.2 };
/** Steps that are any shorter are rounding, and the run is at rest. */
const AT_REST = 1e-12;

export function arrowsOf(
  { from, step, velocity, downhill, addsUp }: FlatArrows,
  lens: Lens,
  color: string,
): Arrow[] {
  const start = spotOf(lens.frame, ...from);
  const reachOf = ([a, b]: Point): number => {
    const [u, v] = spotOf(lens.frame, from[0] + a, from[1] + b);
    return Math.hypot(u - start[0], v - start[1]);
  };
  const longest = Math.max(...[step, downhill, velocity ?? step].map(reachOf));
  if (!isOnGround(start) || !(longest > AT_REST && longest < Infinity)) return [];
  const times = longest < REACH.least ? roundTo(REACH.lengthened / longest, 1) : 1;
  const arrow = (name: string, [a, b]: Point, stroke: Stroke, text = name): Arrow => ({
    name,
    text,
    from: pixelOf(lens, from),
    to: pixelOf(lens, [from[0] + times * a, from[1] + times * b]),
    stroke,
  });
  const next = `next step${times > 1 ? ` × ${formatNumber(times)}` : ""}`;
  const ofRun = { color, width: 3 };
  if (addsUp && !velocity) return [arrow("step", step, ofRun, `${next}, along −gradient`)];
  return [
    arrow("step", step, ofRun, next),
    arrow("−gradient", downhill, { ...INK, width: 1.75 }),
    ...(velocity ? [arrow("velocity", velocity, { ...INK, width: 1.75, dash: "4 2.5" })] : []),
  ];
}

/** The selected run's next update, while the timeline is stopped. A bowl moves points, so it has no true arrows. */
function useArrows(plane: Plane): Arrow[] {
  const lens = useLens();
  const setup = useSetup();
  const isStopped = useView(({ playing, intro, cursor }) => !playing && !intro && cursor !== null);
  const run = useSelectedRun();
  const ref = useRunRef(run);
  const isWanted = isStopped && !plane.bowl && run?.hidden === false;
  const epoch = useTimeline(() => (isWanted && run ? epochOf(run) : null));
  const params = ref && epoch !== null ? { setup, run: ref, plane, epoch } : null;
  // An idle channel lets go of the last arrows, which would otherwise show at the next pause.
  const { value } = useJob("arrows", params, params ? run?.id : undefined);
  return params && run && value ? arrowsOf(value, lens, strokeOf(run.id).color) : [];
}

export const labelOf = ({ name, text, to, stroke }: Arrow): Label => ({
  key: name,
  text,
  stroke,
  xs: [to[0]],
  ys: [to[1]],
  isPlain: true,
});

export function Arrows({ plane }: { plane: Plane }): ReactNode {
  const { scale } = useFrame();
  return useArrows(plane).map(({ name, from, to, stroke }) => {
    const length = pixel(Math.hypot(to[0] - from[0], to[1] - from[1]));
    const angle = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
    const head = Math.min(length, (5 + 2 * (stroke.width ?? 2)) * scale);
    const shaft = `M0 0H${length - head}`;
    return (
      <g
        key={name}
        data-arrow={name}
        transform={`translate(${from.map(pixel)}) rotate(${angle})`}
        pointerEvents="none"
      >
        <path
          d={shaft}
          {...strokeAttributes(
            { color: "var(--surface)", width: (stroke.width ?? 2) + 2.5, opacity: 0.85 },
            scale,
          )}
        />
        <path
          d={`M${length} 0l${-head} ${-0.42 * head}v${0.84 * head}Z`}
          fill={stroke.color}
          stroke="var(--surface)"
          strokeWidth={2 * scale}
          paintOrder="stroke"
        />
        <path d={shaft} {...strokeAttributes(stroke, scale)} />
      </g>
    );
  });
}
