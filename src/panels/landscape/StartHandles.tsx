import { type ReactNode, useState } from "react";
import { outputName } from "../../connected/output-name";
import { type Start, useStarts } from "../../connected/starts";
import { roundTo } from "../../math/format";
import { beginDrag } from "../../store/edits/view";
import { editRuns, useSurface } from "../../store/page";
import { useValue } from "../../store/results/results";
import type { Point } from "../../training/studies/plane";
import { pointIn } from "../../training/surfaces/frame";
import { pointerAt, useFrame } from "../../ui/chart/frame";
import { useOnceAFrame } from "../../ui/once-a-frame";
import { equationAt, pointAt } from "./describe";
import { isOnGround, spotOf, within } from "./lens";
import { useLens } from "./OnGround";
import { ARROW_KEYS } from "./steering";

/** A key moves it by this share of the map. */
const STEP = 0.02;

const RADIUS = 6.5;

function usePlacedStarts(): (Start & { spot: Point; transform: string })[] {
  const lens = useLens();
  const { scale } = useFrame();
  return useStarts().flatMap((start) => {
    const spot = spotOf(lens.frame, start.weights[0], start.weights[1]);
    const [column, row] = lens.place(spot);
    // Rounding may leave it a hair over the edge that it was dragged to.
    if (!isOnGround(spot.map((share) => 0.01 + 0.98 * share) as Point) || Number.isNaN(row)) return [];
    return { ...start, spot, transform: `translate(${column} ${row}) scale(${scale})` };
  });
}

/** The insides of the handles. They go beneath the balls, so that a run which has not left its start shows. */
export function StartDiscs(): ReactNode {
  return usePlacedStarts().map(({ ids, transform }) => (
    <circle key={ids[0]} r={RADIUS} transform={transform} fill="var(--surface)" pointerEvents="none" />
  ));
}

/** The start points of a two-weight model. Runs that start together move together, so that their race stays fair. */
export function StartHandles({ onMove }: { onMove(): void }): ReactNode {
  const lens = useLens();
  const [held, setHeld] = useState<number | null>(null);
  const { soon, flush } = useOnceAFrame();
  return usePlacedStarts().map(({ ids, weights, color, spot, transform }) => {
    const moveTo = (to: Point): void => {
      const { x, y } = lens.frame;
      // To four digits, and more on a map that is zoomed far in.
      const init = pointIn(lens.frame, within(to[0]), within(to[1])).map((weight, k) => {
        const [low, high] = [x, y][k];
        return roundTo(weight, 4 + Math.max(0, Math.round(Math.log10(Math.abs(weight) / (high - low)))));
      });
      onMove();
      setHeld(ids[0]);
      editRuns(ids, () => ({ init }));
    };
    return (
      <g key={ids[0]}>
        {held === ids[0] && <Equation weights={weights} isLow={spot[1] > 0.75} />}
        {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button element */}
        <g
          className="start-handle"
          role="button"
          tabIndex={0}
          aria-label="Start point: drag it, or use the arrow keys"
          transform={transform}
          onPointerDown={(event) => {
            event.stopPropagation();
            event.currentTarget.setPointerCapture(event.pointerId);
            setHeld(ids[0]);
            beginDrag();
          }}
          onPointerMove={(event) => {
            const to = event.currentTarget.hasPointerCapture(event.pointerId) && lens.pick(pointerAt(event));
            if (to) soon(() => moveTo(to));
          }}
          onPointerUp={flush}
          onPointerCancel={flush}
          onLostPointerCapture={() => setHeld(null)}
          onBlur={() => setHeld(null)}
          onKeyDown={(event) => {
            const way = ARROW_KEYS[event.key];
            if (!way) return;
            event.preventDefault();
            moveTo([spot[0] + STEP * way[0], spot[1] + STEP * way[1]]);
          }}
        >
          <circle r={16} fill={color} fillOpacity={0.12} data-screen-only />
          <circle r={RADIUS} fill="none" stroke={color} strokeWidth={2.5} />
        </g>
      </g>
    );
  });
}

/** The line that the start stands for, at the top of the plot or else out of the start's way at the bottom. */
function Equation({ weights, isLow }: { weights: Float64Array; isLow: boolean }): ReactNode {
  const { left, top, width, height } = useFrame();
  const overview = useValue("overview");
  const isSurface = useSurface() !== undefined;
  const text =
    overview && !isSurface ? equationAt(outputName(overview), weights, overview.inputs) : pointAt(weights);
  return (
    <foreignObject x={left} y={top} width={width} height={height} pointerEvents="none" data-screen-only>
      <div className="start-equation" data-low={isLow}>
        <output>{text}</output>
      </div>
    </foreignObject>
  );
}
