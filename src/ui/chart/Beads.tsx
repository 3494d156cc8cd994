import { bisectLeft, range } from "d3-array";
import type { ReactNode } from "react";
import { useFrame } from "./frame";
import { Dots } from "./layers";

/** Which of how many lines this is. */
export interface Turn {
  index: number;
  count: number;
}

/** From one line's bead to the next line's, in pixels. */
const SPACING = 16;

interface Props extends Turn {
  /** In rising order, but for the NaNs at gaps. */
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  color: string;
}

/** Dots along a line. Lines take turns, so each shows even where all coincide. For two, dashes are enough. */
export function Beads({ xs, ys, color, index, count }: Props): ReactNode {
  const { x, y, left, width, scale } = useFrame();
  if (count < 3) return null;
  const columns = Float64Array.from(xs, (value, k) => x(Number.isNaN(value) ? xs[k - 1] : value));
  const step = SPACING * scale;
  const at = range(left + (index + 0.5) * step, left + width, count * step).flatMap((column) => {
    const k = bisectLeft(columns, column);
    const share = (column - columns[k - 1]) / (columns[k] - columns[k - 1]);
    const row = (1 - share) * y(ys[k - 1]) + share * y(ys[k]);
    return Number.isFinite(row) ? [[column, row]] : [];
  });
  return <Dots at={at} color={color} radius={3} />;
}
