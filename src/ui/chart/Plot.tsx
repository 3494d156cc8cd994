import { createContext, memo, type ReactNode, use, useDeferredValue, useId, useMemo, useRef } from "react";
import {
  CartesianGrid,
  DefaultZIndexes,
  Line,
  LineChart,
  Tooltip,
  usePlotArea,
  useXAxisScale,
  useYAxisScale,
  XAxis,
  YAxis,
  ZIndexLayer,
} from "recharts";
import { useMotion } from "../motion";
import { type Axis, formatTick, type Range, shorten, spread, ticksOf } from "./axis";
import { type Frame, FrameContext, scaleThrough } from "./frame";
import { useIsOnScreen, useSize } from "./observers";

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

const MARGIN = { top: 6, right: 21, bottom: 0, left: 0 };
const X_AXIS_HEIGHT = 38;
const TICK = { fill: "var(--muted)", fontSize: 11 };
const TITLE = { fill: "var(--muted)", fontSize: 11.5 };
const AXIS_LINE = { stroke: "var(--control-line)" };

/** Recharts measures any line that it draws, which forces a layout. */
const Undrawn = (): null => null;

const RESTING: Pick<Props, "children" | "tooltip"> = { children: null };
const Contents = createContext(RESTING);

/**
 * Recharts draws the axes, grid and tooltip, and renders again only when an axis changes. The layers reach
 * it through a context, so that they can change every frame while it stands still.
 */
export function Plot({ label, x, y, sameScale, costly, tooltip, children }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const isOnScreen = useIsOnScreen(box);
  const isResting = useMotion().isMoving && costly && !isOnScreen;
  const wanted = JSON.stringify(sameScale ? evenOut(x, y, width, height) : [x, y]);
  // New axes take Recharts longer than a frame, so a chart out of sight lets those in sight be painted first.
  const unhurried = useDeferredValue(wanted);
  const axes = isOnScreen ? wanted : unhurried;
  return (
    <div className="plot" ref={box}>
      <Contents value={isResting ? RESTING : { children, tooltip }}>
        {width > 0 && (
          <StillChart label={label} axes={axes} width={width} height={height} hasTooltip={Boolean(tooltip)} />
        )}
      </Contents>
    </div>
  );
}

function evenOut(x: Axis, y: Axis, width: number, height: number): Axis[] {
  const pixels = [width - 56 - MARGIN.right, height - X_AXIS_HEIGHT - MARGIN.top];
  const perPixel = Math.max(...[x, y].map(({ domain: [low, high] }, k) => (high - low) / pixels[k]));
  return [x, y].map((axis, k) => {
    const middle = (axis.domain[0] + axis.domain[1]) / 2;
    return { ...axis, domain: [-0.5, 0.5].map((side) => middle + side * perPixel * pixels[k]) as Range };
  });
}

interface StillProps {
  label: string;
  axes: string;
  width: number;
  height: number;
  hasTooltip: boolean;
}

const StillChart = memo(function StillChart({
  label,
  axes,
  width,
  height,
  hasTooltip,
}: StillProps): ReactNode {
  const [x, y] = JSON.parse(axes) as Axis[];
  const yTicks = ticksOf(y, Math.max(2, Math.round(height / 50)));
  const labelWidth = 6.4 * Math.max(3, ...yTicks.map((tick) => formatTick(tick, y).length));
  // The tooltip, and the arrow keys, move along the points of an invisible line.
  const stops = spread(x, hasTooltip ? 201 : 2).map((at) => ({ x: at, y: y.domain[0] }));
  const common = (axis: Axis) =>
    ({
      type: "number",
      domain: axis.domain,
      scale: axis.log ? "log" : "linear",
      reversed: axis.reversed,
      allowDataOverflow: true,
      interval: 0,
      tick: TICK,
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
      margin={MARGIN}
      aria-label={label}
      accessibilityLayer={hasTooltip}
      role={hasTooltip ? undefined : "group"}
    >
      {!(x.names && y.names) && <CartesianGrid stroke="var(--grid)" horizontal={!y.names} syncWithTicks />}
      <XAxis
        {...common(x)}
        dataKey="x"
        height={X_AXIS_HEIGHT}
        ticks={ticksOf(x, Math.max(2, Math.round((width - labelWidth) / 95)))}
        label={{
          ...TITLE,
          value: shorten(x.title, (width - labelWidth - 30) / 6.2),
          position: "insideBottom",
          offset: 4,
        }}
      />
      <YAxis
        {...common(y)}
        width={Math.round(labelWidth) + (y.title ? 28 : 12)}
        ticks={yTicks}
        label={{
          ...TITLE,
          value: shorten(y.title, (height - X_AXIS_HEIGHT) / 6.2),
          angle: -90,
          position: "insideLeft",
          offset: 7,
          textAnchor: "middle",
        }}
      />
      <Line dataKey="y" shape={Undrawn} dot={false} activeDot={false} isAnimationActive={false} />
      <ZIndexLayer zIndex={DefaultZIndexes.line}>
        <Layers x={x} y={y} />
      </ZIndexLayer>
      {hasTooltip && <Tooltip content={Hover} cursor={AXIS_LINE} isAnimationActive={false} />}
    </LineChart>
  );
});

function Hover({ active, label }: { active?: boolean; label?: string | number }): ReactNode {
  const { tooltip } = use(Contents);
  return active && typeof label === "number" ? <div className="hover">{tooltip?.(label)}</div> : null;
}

function Layers({ x, y }: { x: Axis; y: Axis }): ReactNode {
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
      x: scaleThrough(x.domain, xEnds, x.log),
      y: scaleThrough(y.domain, yEnds, y.log),
      left: area.x,
      top: area.y,
      width: area.width,
      height: area.height,
    };
  }, [xScale, yScale, area, x, y]);
  if (!frame) return null;
  return (
    <FrameContext value={frame}>
      <clipPath id={clip}>
        <rect x={frame.left - 1} y={frame.top - 5} width={frame.width + 6} height={frame.height + 6} />
      </clipPath>
      <g className="layers" clipPath={`url(#${clip})`}>
        {children}
      </g>
    </FrameContext>
  );
}
