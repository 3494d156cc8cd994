import {
  createContext,
  lazy,
  memo,
  type ReactNode,
  Suspense,
  use,
  useDeferredValue,
  useId,
  useMemo,
  useRef,
} from "react";
import {
  CartesianGrid,
  DefaultZIndexes,
  LineChart,
  usePlotArea,
  useXAxisScale,
  useYAxisScale,
  XAxis,
  YAxis,
  ZIndexLayer,
} from "recharts";
import { useMotion } from "../motion";
import { useIsUnderWay } from "../under-way";
import {
  type Axis,
  formatTick,
  kindOf,
  type Range,
  shorten,
  spanOf,
  spread,
  ticksAcross,
  ticksOf,
  wrap,
} from "./axis";
import { FONT_SIZE, type Frame, FrameContext, scaleThrough } from "./frame";
import { type Size, useIsOnScreen, useSize } from "./observers";
import { type Tap, useTap } from "./use-tap";

interface Props {
  label: string;
  x: Axis;
  y: Axis;
  /** Widens one axis until a unit is equally long on both. */
  sameScale?: boolean;
  /** Its layers cost the worker time, so they sit out any drag during which they cannot be seen. */
  costly?: boolean;
  /** What to say about the place under the pointer. */
  tooltip?(x: number): ReactNode;
  children: ReactNode;
}

/** In pixels, at a scale of 1. */
const ROOM = { top: 6, right: 18, xAxis: 37, titleLine: 14, letter: 6.7 };
/** A plot narrower than this has no room for a tooltip beside the curves. */
const NARROW = 380;
const AXIS_LINE = { stroke: "var(--control-line)" };

const Readout = lazy(() => import("./Readout"));

const RESTING: Pick<Props, "children" | "tooltip"> = { children: null };
const Contents = createContext(RESTING);

/**
 * Recharts draws the axes, grid and tooltip, and renders again only when an axis changes. The layers reach
 * it through a context, so that they can change every frame while it stands still.
 */
export function Plot({ label, x, y, sameScale, costly, tooltip, children }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [tap, tapHandlers] = useTap(box);
  const isOnScreen = useIsOnScreen(box);
  const isResting = useMotion().isMoving && costly && !isOnScreen;
  const wanted = JSON.stringify(sameScale ? evenOut(x, y, size) : [x, y]);
  // New axes take Recharts longer than a frame, so a chart out of sight lets those in sight be painted first.
  const unhurried = useDeferredValue(wanted);
  const axes = isOnScreen ? wanted : unhurried;
  return (
    <div className="plot" ref={box} translate="no" {...(tooltip && tapHandlers)}>
      <Contents value={isResting ? RESTING : { children, tooltip }}>
        {size.width > 0 && (
          <StillChart label={label} axes={axes} {...size} hasTooltip={Boolean(tooltip)} tap={tap} />
        )}
      </Contents>
    </div>
  );
}

/** The vertical axis's ticks and the lines of its title, and the width that they take. */
function sideOf(y: Axis, { height, scale }: Size): { ticks: number[]; title: string[]; width: number } {
  const ticks = ticksOf(y, Math.max(2, Math.round(height / scale / 50)));
  const title = y.title ? wrap(y.title, (height / scale - ROOM.xAxis) / ROOM.letter) : [];
  const letters = Math.max(3, ...ticks.map((tick) => formatTick(tick, y).length));
  return {
    ticks,
    title,
    width: Math.round(scale * (ROOM.letter * letters + ROOM.titleLine * title.length + 12)),
  };
}

function evenOut(x: Axis, y: Axis, size: Size): Axis[] {
  const { width, height, scale } = size;
  const pixels = [
    width - sideOf(y, size).width - scale * ROOM.right,
    height - scale * (ROOM.xAxis + ROOM.top),
  ];
  const perPixel = Math.max(...[x, y].map(({ domain: [low, high] }, k) => (high - low) / pixels[k]));
  return [x, y].map((axis, k) => {
    const middle = (axis.domain[0] + axis.domain[1]) / 2;
    return { ...axis, domain: [-0.5, 0.5].map((side) => middle + side * perPixel * pixels[k]) as Range };
  });
}

interface StillProps extends Size {
  label: string;
  axes: string;
  hasTooltip: boolean;
  tap: Tap;
}

const StillChart = memo(function StillChart({
  label,
  axes,
  hasTooltip,
  tap,
  ...size
}: StillProps): ReactNode {
  const [x, y] = JSON.parse(axes) as Axis[];
  const { width, height, scale } = size;
  const isUnderWay = useDeferredValue(useIsUnderWay());
  const side = sideOf(y, size);
  const across = (width - side.width) / scale;
  const letters = (across - ROOM.right) / ROOM.letter;
  const ticks = ticksAcross(x, Math.max(2, Math.round(across / 95)), letters);
  const overhangs = ticks.map((tick) => (spanOf(tick, x, letters)[1] - letters) * ROOM.letter);
  const right = scale * Math.max(ROOM.right, ...overhangs.map((overhang) => overhang + 1));
  const floor = height - scale * ROOM.xAxis;
  const type = { fill: "var(--muted)", fontSize: FONT_SIZE * scale };
  // The tooltip, and the arrow keys, move along the points of an invisible line.
  const stops = spread(x, hasTooltip ? 201 : 2).map((at) => ({ x: at, y: y.domain[0] }));
  const common = (axis: Axis) =>
    ({
      type: "number",
      domain: axis.domain,
      scale: kindOf(axis),
      reversed: axis.reversed,
      allowDataOverflow: true,
      interval: 0,
      tick: type,
      tickLine: false,
      tickSize: 3,
      axisLine: AXIS_LINE,
      tickFormatter: (value: number) => formatTick(value, axis),
    }) as const;
  return (
    <LineChart
      width={width}
      height={height}
      data={stops}
      margin={{ top: scale * ROOM.top, right, bottom: 0, left: 0 }}
      aria-label={label}
      accessibilityLayer={hasTooltip}
      role={hasTooltip ? undefined : "group"}
    >
      {!(x.names && y.names) && <CartesianGrid stroke="var(--grid)" horizontal={!y.names} syncWithTicks />}
      <XAxis {...common(x)} dataKey="x" height={height - floor} ticks={ticks} />
      <YAxis {...common(y)} width={side.width} ticks={side.ticks} />
      <g {...type} textAnchor="middle">
        <text className="recharts-label" x={(side.width + width - right) / 2} y={height - 6 * scale}>
          {shorten(x.title, across / ROOM.letter)}
        </text>
        {side.title.map((line, k) => (
          <text
            key={line}
            className="recharts-label"
            transform="rotate(-90)"
            x={-floor / 2}
            y={scale * (11 + k * ROOM.titleLine)}
          >
            {k > 0 ? ` ${line}` : line}
          </text>
        ))}
      </g>
      <ZIndexLayer zIndex={DefaultZIndexes.line}>
        <Layers x={x} y={y} scale={scale} />
      </ZIndexLayer>
      {hasTooltip && isUnderWay && (
        <Suspense>
          <Readout
            content={Hover}
            cursor={AXIS_LINE}
            active={tap === "closed" ? false : undefined}
            position={tap !== "none" || width < NARROW ? { x: 0, y: floor + 2 } : undefined}
          />
        </Suspense>
      )}
    </LineChart>
  );
});

function Hover({ active, label }: { active?: boolean; label?: string | number }): ReactNode {
  const { tooltip } = use(Contents);
  return active && typeof label === "number" ? <div className="hover">{tooltip?.(label)}</div> : null;
}

function Layers({ x, y, scale }: { x: Axis; y: Axis; scale: number }): ReactNode {
  const { children } = use(Contents);
  const [xScale, yScale, area] = [useXAxisScale(), useYAxisScale(), usePlotArea()];
  const clip = useId();
  const frame = useMemo((): Frame | null => {
    if (!xScale || !yScale || !area) return null;
    const [xEnds, yEnds] = [
      x.domain.map((end) => xScale(end)),
      y.domain.map((end) => yScale(end)),
    ] as Range[];
    if (![...xEnds, ...yEnds].every(Number.isFinite)) return null;
    return {
      x: scaleThrough(x, xEnds),
      y: scaleThrough(y, yEnds),
      left: area.x,
      top: area.y,
      width: area.width,
      height: area.height,
      scale,
    };
  }, [xScale, yScale, area, x, y, scale]);
  if (!frame) return null;
  return (
    <FrameContext value={frame}>
      <clipPath id={clip}>
        <rect
          x={frame.left - 1}
          y={frame.top - 5}
          width={frame.width + 1 + 5 * scale}
          height={frame.height + 6}
        />
      </clipPath>
      <g className="layers" clipPath={`url(#${clip})`}>
        {children}
      </g>
    </FrameContext>
  );
}
