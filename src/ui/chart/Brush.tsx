import { type PointerEvent, type ReactNode, useState } from "react";
import type { Range } from "./axis";
import { pointerAt, useFrame } from "./frame";

interface Props {
  /** In pixels. Anything shorter is a click. */
  shortest: number;
  fill: string;
  fillOpacity: number;
  onBrush(range: Range): void;
  onDoubleClick?(): void;
}

/** Chooses a stretch of the horizontal axis by a drag across the plot. */
export function Brush({ shortest, onBrush, onDoubleClick, ...paint }: Props): ReactNode {
  const { x, left, top, width, height } = useFrame();
  const [dragged, setDragged] = useState<Range | null>(null);
  const at = (event: PointerEvent<SVGElement>): number =>
    Math.max(left, Math.min(left + width, pointerAt(event)[0]));
  const [from, to] = dragged?.toSorted((a, b) => a - b) ?? [0, 0];
  return (
    <g data-screen-only>
      {dragged && <rect x={from} y={top} width={to - from} height={height} {...paint} />}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the keyboard has the controls */}
      <rect
        className="zoom-area"
        x={left}
        y={top}
        width={width}
        height={height}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragged([at(event), at(event)]);
        }}
        onPointerMove={(event) => dragged && setDragged([dragged[0], at(event)])}
        onPointerUp={() => {
          if (to - from >= shortest) onBrush([x.invert(from), x.invert(to)]);
          setDragged(null);
        }}
        onPointerCancel={() => setDragged(null)}
        onDoubleClick={onDoubleClick}
      />
    </g>
  );
}
