import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from "lucide-react";
import { type PointerEvent, type ReactNode, useState } from "react";
import { IconButton } from "../controls";
import type { Range } from "./axis";
import { pointerAt, useFrame } from "./frame";

export interface Zooming {
  whole: Range;
  /** Null when everything is in view. */
  range: Range | null;
  /** The narrowest range worth showing. */
  narrowest: number;
  onChange(range: Range | null): void;
}

function zoomTo({ whole: [first, last], narrowest, onChange }: Zooming, from: number, span: number): void {
  const width = Math.round(Math.max(span, narrowest));
  const start = Math.max(first, Math.min(last - width, Math.round(from)));
  onChange(width >= last - first ? null : [start, start + width]);
}

const SHORTEST_DRAG = 8;

/** Drag across the plot to zoom; double-click to see it all. */
export function ZoomArea(zooming: Zooming): ReactNode {
  const { x, left, top, width, height } = useFrame();
  const [dragged, setDragged] = useState<Range | null>(null);
  const at = (event: PointerEvent<SVGElement>): number =>
    Math.max(left, Math.min(left + width, pointerAt(event)[0]));
  const [from, to] = dragged?.toSorted((a, b) => a - b) ?? [0, 0];
  return (
    <g data-screen-only>
      {dragged && (
        <rect x={from} y={top} width={to - from} height={height} fill="var(--accent)" fillOpacity={0.15} />
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has the zoom buttons */}
      <rect
        className="zoom-area"
        x={left}
        y={top}
        width={width}
        height={height}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDragged([at(event), at(event)]);
        }}
        onPointerMove={(event) => dragged && setDragged([dragged[0], at(event)])}
        onPointerUp={() => {
          if (to - from >= SHORTEST_DRAG) zoomTo(zooming, x.invert(from), x.invert(to) - x.invert(from));
          setDragged(null);
        }}
        onPointerCancel={() => setDragged(null)}
        onDoubleClick={() => zooming.onChange(null)}
      />
    </g>
  );
}

export function ZoomButtons(zooming: Zooming): ReactNode {
  const { whole, range, narrowest } = zooming;
  const [from, to] = range ?? whole;
  const span = to - from;
  return (
    <>
      {range && (
        <IconButton
          icon={ChevronLeft}
          label="Earlier"
          disabled={from <= whole[0]}
          onClick={() => zoomTo(zooming, from - 0.8 * span, span)}
        />
      )}
      {range && (
        <IconButton
          icon={ChevronRight}
          label="Later"
          disabled={to >= whole[1]}
          onClick={() => zoomTo(zooming, from + 0.8 * span, span)}
        />
      )}
      <IconButton
        icon={ZoomIn}
        label="Zoom in (or drag across the chart)"
        disabled={span <= narrowest}
        onClick={() => zoomTo(zooming, from, span / 3)}
      />
      <IconButton
        icon={ZoomOut}
        label="Zoom out"
        disabled={!range}
        onClick={() => zoomTo(zooming, from, 3.05 * span)}
      />
    </>
  );
}
