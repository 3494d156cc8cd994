import type { ReactNode } from "react";
import { isWideEnough, MAX_FRAME } from "../../experiment/surface-schema";
import { resetSettings } from "../../store/page";
import type { Frame } from "../../training/surfaces/frame";
import { FUNCTIONS } from "../../training/surfaces/parse";
import { Button } from "../../ui/fields/controls";
import { NumberField } from "../../ui/fields/NumberBox";
import { editSurface } from "./edit-surface";

const ENDS = ["from", "to"];

/** An end that is moved past the other takes that one along. */
function withEnd(side: Frame["x"], end: number, value: number): Frame["x"] {
  const moved = side.with(end, value) as Frame["x"];
  if (isWideEnough(moved)) return moved;
  const length = Math.max(side[1] - side[0], Math.abs(value) / 100);
  return end === 0 ? [value, value + length] : [value - length, value];
}

export function FrameEditor({ frame }: { frame: Frame }): ReactNode {
  return (
    <div className="card frame-editor">
      <div className="fields">
        {(["x", "y"] as const).flatMap((axis) =>
          ENDS.map((name, end) => (
            <NumberField
              key={axis + name}
              label={`${axis} ${name}`}
              value={frame[axis][end]}
              min={-MAX_FRAME / 10}
              max={MAX_FRAME / 10}
              onChange={(value) =>
                editSurface({ frame: { ...frame, [axis]: withEnd(frame[axis], end, value) } })
              }
            />
          )),
        )}
      </div>
      <p className="muted">
        Minima are looked for in this frame. A formula may use x, y, pi, numbers, + - * / ^, brackets, and{" "}
        {FUNCTIONS.join(", ")}.
      </p>
      <Button onClick={resetSettings}>Reset settings</Button>
    </div>
  );
}
