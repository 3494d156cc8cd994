import { ChevronLeft, ChevronRight, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../fields/controls";
import type { Range } from "./axis";
import { Brush } from "./Brush";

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
  return (
    <Brush
      shortest={SHORTEST_DRAG}
      fill="var(--accent)"
      fillOpacity={0.15}
      onBrush={([from, to]) => zoomTo(zooming, from, to - from)}
      onDoubleClick={() => zooming.onChange(null)}
    />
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
