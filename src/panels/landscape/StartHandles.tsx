import { groups } from "d3-array";
import type { ReactNode } from "react";
import { isShown } from "../../connected/runs";
import { roundTo } from "../../math/format";
import { beginDrag } from "../../store/edits/view";
import { currentExperiment, edit, useProject } from "../../store/page";
import { useValue } from "../../store/results/results";
import { startingWeights } from "../../training/descent";
import { pointerAt, useFrame } from "../../ui/chart/frame";
import { INK, strokeOf } from "../../ui/strokes";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-8, 0],
  ArrowRight: [8, 0],
  ArrowUp: [0, -8],
  ArrowDown: [0, 8],
};

/** The start points of a two-weight model. Runs that start together move together, so that their race stays fair. */
export function StartHandles(): ReactNode {
  const {
    runs,
    problem: { seed },
  } = useProject(({ experiment }) => experiment);
  const { x, y, left, top, width, height } = useFrame();
  const baseline = useValue("overview")?.scales.baseline;
  const movable = runs.filter(isShown).filter(({ init }) => !Array.isArray(init) || init.length === 2);
  return groups(movable, (run) => startingWeights(run, 2, seed, baseline).join()).map(([, together]) => {
    const [a, b] = startingWeights(together[0], 2, seed, baseline);
    const moveTo = ([column, row]: [number, number]): void => {
      const init = [
        x.invert(Math.max(left, Math.min(left + width, column))),
        y.invert(Math.max(top, Math.min(top + height, row))),
      ].map((weight) => roundTo(weight, 4));
      edit({
        runs: currentExperiment().runs.map((run) =>
          together.some(({ id }) => id === run.id) ? { ...run, init } : run,
        ),
      });
    };
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
      <circle
        key={together[0].id}
        className="start-handle"
        role="button"
        tabIndex={0}
        aria-label="Start point: drag it, or use the arrow keys"
        cx={x(a)}
        cy={y(b)}
        r={7}
        fill="var(--surface)"
        stroke={together.length > 1 ? INK.color : strokeOf(together[0].id).color}
        strokeWidth={2.5}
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
      />
    );
  });
}
