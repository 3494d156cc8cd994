import type { Point } from "../../training/studies/plane";
import type { Frame } from "../../training/surfaces/frame";

/** To the right and up. */
export const ARROW_KEYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Beyond these the ticks run out of digits: a side's share of its own numbers, and its length. */
const SIDE = { least: 1e-6, most: 1e12, shortest: 1e-12 };

/** Brings the map `times` as close about one of its spots, and then slides the ground by a share of each side. */
export function steered(from: Frame, times: number, about: Point, slide: Point = [0, 0]): Frame {
  const [x, y] = [from.x, from.y].map(([low, high], k): Point => {
    const side = (high - low) / times;
    const start = low + about[k] * (high - low) - (about[k] + slide[k]) * side;
    return [start, start + side];
  });
  const isUsable = ([low, high]: Point): boolean =>
    times > 1
      ? high - low > Math.max(SIDE.shortest, SIDE.least * Math.abs(low))
      : times === 1 || high - low < SIDE.most;
  return isUsable(x) && isUsable(y) ? { x, y } : { x: from.x, y: from.y };
}
