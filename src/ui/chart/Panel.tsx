import { type ReactNode, useMemo } from "react";
import { lettering } from "../strokes";
import { PANEL_FILL, type Range, shorten } from "./axis";
import { FONT_SIZE, FrameContext, scaleThrough, useFrame } from "./frame";

interface Props {
  index: number;
  domain: Range;
  title: string;
  color: string;
  children: ReactNode;
}

/** In pixels: a panel narrower than this has its title run upwards. */
const NARROW = 90;

/** One of several plots that stand side by side, on an axis with a `panel`. */
export function Panel({ index, domain, title, color, children }: Props): ReactNode {
  const whole = useFrame();
  const frame = useMemo(() => {
    const ends: Range = [whole.x(index), whole.x(index + PANEL_FILL)];
    return {
      ...whole,
      x: scaleThrough({ title: "", domain }, ends),
      left: ends[0],
      width: ends[1] - ends[0],
    };
  }, [whole, index, domain]);
  const { left, top, width, height, scale } = frame;
  const isUpright = width < NARROW * scale;
  return (
    <FrameContext value={frame}>
      <rect x={left} y={top} width={width} height={height} fill={color} fillOpacity={0.05} />
      {children}
      <text
        className="direct-label"
        transform={`translate(${left + (isUpright ? 13 : 6) * scale} ${top + (isUpright ? 4 : 15) * scale}) rotate(${isUpright ? -90 : 0})`}
        textAnchor={isUpright ? "end" : "start"}
        fontSize={FONT_SIZE * scale}
        fontWeight={600}
        fill={color}
        style={{ fill: lettering(color) }}
      >
        {shorten(title, (isUpright ? height : width) / scale / 8)}
      </text>
    </FrameContext>
  );
}
