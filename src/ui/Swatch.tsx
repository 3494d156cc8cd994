import type { ReactNode } from "react";
import { type Stroke, strokeAttributes } from "./strokes";

export type Mark = "line" | "dot" | "box";

export function Swatch({ stroke, mark = "line" }: { stroke: Stroke; mark?: Mark }): ReactNode {
  return (
    <svg className="swatch" width={mark === "line" ? 20 : 10} height="10" aria-hidden="true">
      {mark === "line" ? (
        <path d="M0 5h20" {...strokeAttributes({ width: 2.5, ...stroke })} />
      ) : (
        <rect
          x="1"
          y="1"
          width="8"
          height="8"
          rx={mark === "dot" ? 4 : 1}
          fill={stroke.color}
          fillOpacity={stroke.opacity}
        />
      )}
    </svg>
  );
}
