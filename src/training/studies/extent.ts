import type { Point } from "./plane";

/** The part of a plane to show. */
export interface Extent {
  x: Point;
  y: Point;
  /** Whether a unit should be equally long on both axes. */
  isToScale: boolean;
}

export const lengthOf = ([low, high]: Point): number => high - low;

/** By a share of its length at each end. */
export const grown = ([low, high]: Point, share: number): Point => [
  low - share * (high - low),
  high + share * (high - low),
];

/** If it is to scale, one side grows until it has the shape of a plot whose width over its height is `aspect`. */
export function widened({ x, y, isToScale }: Extent, aspect: number): Extent {
  const tooWide = isToScale ? lengthOf(x) / lengthOf(y) / aspect : 1;
  const longer = (ends: Point, times: number): Point => grown(ends, Math.max(0, times - 1) / 2);
  return { x: longer(x, 1 / tooWide), y: longer(y, tooWide), isToScale };
}
