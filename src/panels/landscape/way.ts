import { sum } from "d3-array";
import type { Point } from "../../training/studies/plane";
import type { Pixel } from "../../ui/chart/placement";
import { isOnGround, type Lens, spotOf } from "./lens";

/** In pixels, with a NaN wherever the pen is lifted. */
export interface Line {
  xs: number[];
  ys: number[];
}

/** A path as it is drawn. */
export interface Way {
  /** What is in sight and can be told apart. */
  bold: Line;
  /** All of it, where that is more. */
  faint: Line | null;
  /** The first corners of the bold line. */
  dots: Pixel[];
  /** Of the bold line, in pixels. */
  length: number;
  leavesMap: boolean;
}

/** In pixels: strokes of a zigzag that are any closer run together into a wedge. */
const APART = { bold: 7, faint: 1.5 };
/** So many first steps get a dot, if they are so many pixels long. */
const DOTS = { most: 100, apart: 6 };
/** On tilted ground a step is laid down in pieces of about so many pixels, and at most so many of them. */
const PIECE = { length: 9, most: 12 };

/** In pixels: about how long a side of tilted ground looks. */
const TILTED_SIDE = 260;

const distance = (a: Pixel, b: Pixel): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** So many first corners are always drawn: they show how a zigzag begins. */
const FIRST = 5;

/** Whether going on to `back` and then `forth` would only run down a stroke and up it again. */
function retraces([from, to]: Pixel[], back: Pixel, forth: Pixel, apart: number): boolean {
  const length = distance(from, to);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const along = ([x, y]: Pixel): number => (x - to[0]) * dx + (y - to[1]) * dy;
  const isBeside = ([x, y]: Pixel): boolean =>
    Math.abs((x - to[0]) * dy - (y - to[1]) * dx) < Math.min(apart, length / 2);
  return along(back) < 0 && along(forth) > along(back) && isBeside(back) && isBeside(forth);
}

/** The corners to draw: all but pairs that retrace the stroke before them. */
function legibleCorners(pixels: Pixel[], apart: number): number[] {
  const kept: number[] = [];
  for (let k = 0; k < pixels.length; k++) {
    const stroke = [pixels[kept[kept.length - 2]], pixels[kept[kept.length - 1]]];
    if (k >= FIRST && k + 2 < pixels.length && retraces(stroke, pixels[k], pixels[k + 1], apart)) k++;
    else kept.push(k);
  }
  return kept;
}

/** From what share of a step to what share it is on the ground (after Liang and Barsky). */
function partOnGround(from: Point, to: Point): Point {
  let [enters, leaves] = [0, 1];
  for (let k = 0; k < 2; k++) {
    const [a, b] = [-from[k] / (to[k] - from[k]), (1 - from[k]) / (to[k] - from[k])];
    enters = Math.max(enters, Math.min(a, b));
    leaves = Math.min(leaves, Math.max(a, b));
  }
  return [enters, leaves];
}

/** The line through some spots, cut at the ground's edge and following its rise and fall. */
function laid(lens: Lens, spots: Point[], isHidden?: (spot: Point) => boolean): Line {
  const line: Line = { xs: [], ys: [] };
  const add = (spot: Point | null): void => {
    const [column, row] = spot && !isHidden?.(spot) ? lens.place(spot) : [NaN, NaN];
    line.xs.push(column);
    line.ys.push(row);
  };
  for (let k = 1; k < spots.length; k++) {
    const [from, to] = [spots[k - 1], spots[k]];
    const [enters, leaves] = isOnGround(from) && isOnGround(to) ? [0, 1] : partOnGround(from, to);
    if (!(enters <= leaves)) continue;
    const at = (share: number): Point => [
      from[0] + share * (to[0] - from[0]),
      from[1] + share * (to[1] - from[1]),
    ];
    if (k === 1 || enters > 0) add(at(enters));
    const length = lens.isHidden ? distance(lens.place(at(enters)), lens.place(at(leaves))) : 0;
    const pieces = Math.min(PIECE.most, Math.ceil(length / PIECE.length)) || 1;
    for (let piece = 1; piece <= pieces; piece++) add(at(enters + ((leaves - enters) * piece) / pieces));
    if (leaves < 1) add(null);
  }
  return line;
}

/** A diverging path is followed only until it is this far from the middle, in sides of the map. */
const OUT_OF_SIGHT = 0.7;

/** A move of less than this share of the map cannot be seen. Most of a run's steps are such. */
const GRAIN = 0.0015;

interface Course {
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  hasDiverged: boolean;
}

function spotsOf({ frame }: Lens, { xs, ys, hasDiverged }: Course): Point[] {
  const spots: Point[] = [];
  for (let k = 0, last = [NaN, NaN]; k < xs.length; k++) {
    const spot = spotOf(frame, xs[k], ys[k]);
    if (Math.abs(spot[0] - last[0]) + Math.abs(spot[1] - last[1]) < GRAIN && k < xs.length - 1) continue;
    spots.push(spot);
    last = spot;
    if (hasDiverged && !spot.every((share) => Math.abs(share - 0.5) < OUT_OF_SIGHT)) break;
  }
  return spots;
}

export function wayOf(lens: Lens, path: Course, scale = 1): Way {
  const spots = spotsOf(lens, path);
  const pixels = spots.map(lens.place);
  // Strokes that run together on the ground do so on tilted ground too, however far apart their ends are lifted.
  const side = TILTED_SIDE * scale;
  const fromAbove = lens.isHidden ? spots.map(([u, v]): Pixel => [u * side, v * side]) : pixels;
  const corners = legibleCorners(fromAbove, APART.bold * scale);
  const spotsAt = (some: number[]): Point[] => some.map((k) => spots[k]);
  const isWhole = corners.length === spots.length && !lens.isHidden;
  const isDotted = (k: number, place: number): boolean =>
    k > 0 &&
    k <= DOTS.most &&
    isOnGround(spots[k]) &&
    !lens.isHidden?.(spots[k]) &&
    distance(pixels[k], pixels[corners[place - 1]]) >= DOTS.apart * scale;
  const bold = laid(lens, spotsAt(corners), lens.isHidden);
  return {
    bold,
    length: sum(bold.xs, (column, k) => distance([column, bold.ys[k]], [bold.xs[k - 1], bold.ys[k - 1]])),
    faint: isWhole ? null : laid(lens, spotsAt(legibleCorners(fromAbove, APART.faint))),
    dots: corners.filter(isDotted).map((k) => pixels[k]),
    leavesMap: !spots.every(isOnGround),
  };
}
