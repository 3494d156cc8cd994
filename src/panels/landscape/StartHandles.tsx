import type { ReactNode } from "react";
import { useStarts } from "../../connected/starts";
import { roundTo } from "../../math/format";
import { beginDrag } from "../../store/edits/view";
import { editRuns } from "../../store/page";
import { pointerAt, useFrame } from "../../ui/chart/frame";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-8, 0],
  ArrowRight: [8, 0],
  ArrowUp: [0, -8],
  ArrowDown: [0, 8],
};

/** The start points of a two-weight model. Runs that start together move together, so that their race stays fair. */
export function StartHandles(): ReactNode {
  const { x, y, left, top, width, height, scale } = useFrame();
  return useStarts().map(({ ids, weights: [a, b], color }) => {
    const moveTo = ([column, row]: [number, number]): void => {
      const init = [
        x.invert(Math.max(left, Math.min(left + width, column))),
        y.invert(Math.max(top, Math.min(top + height, row))),
      ].map((weight) => roundTo(weight, 4));
      editRuns(ids, () => ({ init }));
    };
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
      <g
        key={ids[0]}
        className="start-handle"
        role="button"
        tabIndex={0}
        aria-label="Start point: drag it, or use the arrow keys"
        transform={`translate(${x(a)} ${y(b)}) scale(${scale})`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          beginDrag();
        }}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && moveTo(pointerAt(event))
        }
        onKeyDown={(event) => {
          const step = ARROWS[event.key];
          if (!step) return;
          event.preventDefault();
          moveTo([x(a) + step[0], y(b) + step[1]]);
        }}
      >
        <circle r={16} fill={color} fillOpacity={0.12} data-screen-only />
        <circle r={6.5} fill="var(--surface)" stroke={color} strokeWidth={2.5} />
      </g>
    );
  });
}
