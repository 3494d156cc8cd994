import { type ReactNode, useMemo } from "react";
import { REFERENCE, type Stroke, strokeAttributes } from "../strokes";
import { FONT_SIZE, type Frame, useFrame } from "./frame";

/** How far beyond the plot a line may reach, in pixels. Further only costs time to dash and clip. */
const OVERSHOOT = 3000;

export const pixel = (value: number): number =>
  Math.round(Math.max(-OVERSHOOT, Math.min(OVERSHOOT, value)) * 10) / 10;

/** A point nearer than this to the last one drawn, in pixels, changes nothing that can be seen. */
const GRAIN = 1;

/** SVG path data through the points, lifting the pen at each NaN. A point on its own becomes a speck. */
function pathThrough({ x, y }: Frame, xs: ArrayLike<number>, ys: ArrayLike<number>): string {
  const isKnown = (k: number): boolean => k < xs.length && !Number.isNaN(xs[k]) && !Number.isNaN(ys[k]);
  let path = "";
  let [penX, penY] = [NaN, NaN];
  for (let k = 0; k < xs.length; k++) {
    if (!isKnown(k)) continue;
    const left = pixel(x(xs[k]));
    const top = pixel(y(ys[k]));
    const starts = k === 0 || !isKnown(k - 1);
    const ends = !isKnown(k + 1);
    if (!starts && !ends && Math.abs(left - penX) < GRAIN && Math.abs(top - penY) < GRAIN) continue;
    path += `${starts ? "M" : "L"}${left} ${top}${starts && ends ? "m-1 0h2" : ""}`;
    penX = left;
    penY = top;
  }
  return path;
}

export function Trail({
  xs,
  ys,
  stroke,
  name,
  filled,
}: {
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  stroke: Stroke;
  name?: string;
  /** Shades the area beneath. */
  filled?: boolean;
}): ReactNode {
  const frame = useFrame();
  const d = useMemo(() => pathThrough(frame, xs, ys), [frame, xs, ys]);
  const floor = frame.top + frame.height;
  return (
    <>
      {filled && (
        <path
          d={d.replace(/M(\S+) ([^M]*)/g, `M$1 ${floor}L$1 $2V${floor}Z`)}
          fill={stroke.color}
          fillOpacity={0.16}
        />
      )}
      <path d={d} data-series={name} strokeLinejoin="bevel" {...strokeAttributes(stroke, frame.scale)} />
    </>
  );
}

/** Any number of dots as one shape: each is a line of no length, with round ends. */
export function Dots({ at, color, radius }: { at: number[][]; color: string; radius: number }): ReactNode {
  const { scale } = useFrame();
  const d = at.map(([left, top]) => `M${pixel(left)} ${pixel(top)}h0`).join("");
  return (
    <g strokeLinecap="round" pointerEvents="none">
      <path d={d} stroke="var(--surface)" strokeWidth={2 * (radius + 0.75) * scale} />
      <path d={d} stroke={color} strokeWidth={2 * radius * scale} />
    </g>
  );
}

/** A level or upright line across the plot. */
export function Rule({ x, y, stroke = REFERENCE }: { x?: number; y?: number; stroke?: Stroke }): ReactNode {
  const frame = useFrame();
  const d =
    x === undefined
      ? `M${frame.left} ${pixel(frame.y(y ?? 0))}h${frame.width}`
      : `M${pixel(frame.x(x))} ${frame.top}v${frame.height}`;
  return <path d={d} {...strokeAttributes(stroke, frame.scale)} />;
}

interface DotProps {
  x: number;
  y: number;
  color: string;
  radius?: number;
  hollow?: boolean;
  label?: string;
  onClick?(): void;
}

export function Dot({ x, y, color, radius = 4, hollow, label, onClick }: DotProps): ReactNode {
  const frame = useFrame();
  const [cx, cy] = [pixel(frame.x(x)), pixel(frame.y(y))];
  if (Number.isNaN(cx + cy)) return null;
  const paint = hollow
    ? { fill: "var(--surface)", stroke: color, strokeWidth: 1.75 * frame.scale }
    : { fill: color, stroke: "var(--surface)", strokeWidth: frame.scale };
  return (
    <>
      <circle cx={cx} cy={cy} r={radius * frame.scale} pointerEvents="none" {...paint} />
      {label && (
        // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the keyboard has the controls
        <circle
          className={onClick && "clickable"}
          cx={cx}
          cy={cy}
          r={(radius + 4) * frame.scale}
          fill="none"
          pointerEvents="all"
          onClick={onClick}
        >
          <title>{label}</title>
        </circle>
      )}
    </>
  );
}

export function Caption({ x, y, children }: { x: number; y: number; children: string }): ReactNode {
  const frame = useFrame();
  const [left, top] = [pixel(frame.x(x)), pixel(frame.y(y))];
  const isNearEnd = left > frame.left + frame.width - 70 * frame.scale;
  return (
    <text
      x={left + (isNearEnd ? -8 : 8)}
      y={top < frame.top + 16 * frame.scale ? top + 16 * frame.scale : top - 8}
      textAnchor={isNearEnd ? "end" : "start"}
      fontSize={FONT_SIZE * frame.scale}
      fill="var(--text)"
      pointerEvents="none"
    >
      {children}
    </text>
  );
}

interface BoxProps {
  x: [number, number];
  y: [number, number];
  color: string;
  opacity?: number;
  label?: string;
  onClick?(): void;
}

export function Box({ x, y, color, opacity, label, onClick }: BoxProps): ReactNode {
  const frame = useFrame();
  const [[x0, x1], [y0, y1]] = [x.map((end) => pixel(frame.x(end))), y.map((end) => pixel(frame.y(end)))];
  if (Number.isNaN(x0 + x1 + y0 + y1)) return null;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the keyboard has the controls
    <rect
      x={Math.min(x0, x1)}
      y={Math.min(y0, y1)}
      width={Math.abs(x1 - x0)}
      height={Math.abs(y1 - y0)}
      fill={color}
      fillOpacity={opacity}
      className={onClick && "clickable"}
      onClick={onClick}
    >
      {label && <title>{label}</title>}
    </rect>
  );
}

/** Cuts its layers off at the very edge of the plot, where others may overhang a little. */
export function Cropped({ children }: { children: ReactNode }): ReactNode {
  const { left, top, width, height } = useFrame();
  return (
    <svg
      x={left}
      y={top}
      width={width}
      height={height}
      viewBox={`${left} ${top} ${width} ${height}`}
      aria-hidden="true"
    >
      {children}
    </svg>
  );
}
