import { extent, range } from "d3-array";

export type Pixel = [number, number];

export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A label that wants a place. */
export interface Request {
  width: number;
  height: number;
  /** Points of what it names, any of which it may stand by. The earlier are preferred. */
  anchors: Pixel[];
  /** Extra room to leave round the anchor; null to stand right on it. */
  clearance: number | null;
  /** Where it stood last time. It stays there unless another place is clearly better. */
  before?: Area;
}

export interface LabelSpot extends Area {
  anchor: Pixel;
}

/** The grain, in pixels, at which lines are followed. */
const CELL = 3;
const ANCHORS_TRIED = 20;
/** From an anchor to its label, in heights of the label. */
const GAPS = [0.35, 0.9, 1.8, 3];
const SIDES = [
  [1, -1],
  [0, -1],
  [1, 0],
  [-1, 1],
  [0, 1],
  [-1, -1],
  [1, 1],
  [-1, 0],
];
/** What each fault costs, against standing one pixel further from the anchor. */
const COST = { coveredInk: 7, nearOtherInk: 1.5, crossing: 40, sharedAnchor: 35, lastAnchor: 10, move: 14 };

const isWithin = (x: number, y: number, { left, top, width, height }: Area): boolean =>
  x > left - 1 && x < left + width + 1 && y > top - 1 && y < top + height + 1;

/** Points a cell apart along the part of a line that is in the area. A NaN lifts the pen. */
export function trace(line: Pixel[], area: Area): Pixel[] {
  const points: Pixel[] = [];
  let [lastX, lastY] = [Infinity, Infinity];
  line.forEach(([toX, toY], k) => {
    const [fromX, fromY] = k > 0 && !Number.isNaN(line[k - 1][0] + line[k - 1][1]) ? line[k - 1] : line[k];
    const steps = Math.max(1, Math.ceil(Math.hypot(toX - fromX, toY - fromY) / CELL));
    for (let step = 1; step <= steps; step++) {
      const x = fromX + ((toX - fromX) * step) / steps;
      const y = fromY + ((toY - fromY) * step) / steps;
      if (!isWithin(x, y, area) || Math.abs(x - lastX) + Math.abs(y - lastY) < CELL / 2) continue;
      points.push([x, y]);
      [lastX, lastY] = [x, y];
    }
  });
  return points;
}

const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

/** The cells that hold ink along one axis: how many there are, and which of them a pixel is in. */
function cellsOf(ink: Pixel[], axis: 0 | 1, start: number, length: number): [number, (at: number) => number] {
  const last = Math.ceil(length / CELL);
  const cell = (at: number): number => clamp(Math.floor((at - start) / CELL), 0, last);
  const [low = 0, high = 0] = extent(ink, (point) => cell(point[axis]));
  return [high - low + 1, (at) => cell(at) - low];
}

/** Counts the points of ink in any box, from a summed-area table that spans just the ink. */
function inkCounter(ink: Pixel[], area: Area): (box: Area) => number {
  const [columns, column] = cellsOf(ink, 0, area.left, area.width);
  const [rows, row] = cellsOf(ink, 1, area.top, area.height);
  const stride = columns + 1;
  const sums = new Int32Array(stride * (rows + 1));
  for (const [x, y] of ink) sums[(row(y) + 1) * stride + column(x) + 1]++;
  for (let start = stride; start < sums.length; start += stride)
    for (let at = start, inRow = 0; at < start + stride; at++) {
      inRow += sums[at];
      sums[at] = inRow + sums[at - stride];
    }
  return ({ left, top, width, height }) => {
    const first = clamp(column(left), 0, columns);
    const last = clamp(column(left + width) + 1, 0, columns);
    const above = clamp(row(top), 0, rows) * stride;
    const below = clamp(row(top + height) + 1, 0, rows) * stride;
    return sums[below + last] - sums[below + first] - sums[above + last] + sums[above + first];
  };
}

export const overlap = (a: Area, b: Area): boolean =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

const grown = ({ left, top, width, height }: Area, by: number): Area => ({
  left: left - by,
  top: top - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** The point of a label that is nearest to its anchor. */
export const edgeOf = ({ left, top, width, height, anchor }: LabelSpot): Pixel => [
  clamp(anchor[0], left, left + width),
  clamp(anchor[1], top, top + height),
];

export function gapOf(place: LabelSpot): number {
  const [x, y] = edgeOf(place);
  return Math.hypot(x - place.anchor[0], y - place.anchor[1]);
}

const someOf = (points: Pixel[], count: number): Pixel[] =>
  points.filter((_, k) => k % Math.ceil(points.length / count) === 0);

/**
 * Gives each label in turn its best free place in the area: near its own line, where no other runs, and over as
 * little `ink` as can be. Null for one with nothing in view to name, or with no room left anywhere.
 */
export function placeLabels(requests: Request[], ink: Pixel[], area: Area): (LabelSpot | null)[] {
  const inkIn = inkCounter(ink, area);
  const taken: LabelSpot[] = [];
  return requests.map(({ width, height, anchors, clearance, before }) => {
    const [right, bottom] = [area.left + area.width - width, area.top + area.height - height];
    const ownInkIn = inkCounter(anchors, area);
    /** Other lines' ink within `reach` of a box. */
    const othersNear = (box: Area, reach: number): number => {
      const around = grown(box, reach);
      return Math.max(0, inkIn(around) - ownInkIn(around));
    };
    // A leader that ran along the plot's edge would be taken for the axis.
    const inner = anchors.filter(([x, y]) => isWithin(x, y, grown(area, -height / 2)));
    const tried = someOf(inner.length > 0 ? inner : anchors, ANCHORS_TRIED);
    let [best, least] = [null as LabelSpot | null, Infinity];
    const consider = (x: number, y: number, anchor: Pixel, anchorCost: number): void => {
      const place = {
        left: clamp(x, area.left, right),
        top: clamp(y, area.top, bottom),
        width,
        height,
        anchor,
      };
      const moved = before ? Math.abs(place.left - before.left) + Math.abs(place.top - before.top) : 0;
      const ownCost = anchorCost + Math.min(COST.move, moved / 3) + COST.coveredInk * inkIn(place);
      // Most places are out of the running by now.
      if (ownCost >= least) return;
      const [edgeX, edgeY] = edgeOf(place);
      const between = {
        left: Math.min(edgeX, anchor[0]),
        top: Math.min(edgeY, anchor[1]),
        width: Math.abs(edgeX - anchor[0]),
        height: Math.abs(edgeY - anchor[1]),
      };
      const crosses = othersNear(between, 0) > 0 || taken.some((other) => overlap(between, other));
      const cost =
        ownCost +
        gapOf(place) +
        (crosses ? COST.crossing : 0) +
        Math.min(COST.sharedAnchor, COST.nearOtherInk * othersNear(place, 0.6 * height));
      if (cost < least && !taken.some((other) => overlap(place, other))) [best, least] = [place, cost];
    };
    for (const [k, anchor] of tried.entries()) {
      const shared = Math.min(
        1,
        othersNear({ left: anchor[0], top: anchor[1], width: 0, height: 0 }, height / 2) / 4,
      );
      const cost = COST.sharedAnchor * shared + (COST.lastAnchor * k) / tried.length;
      if (cost >= least) continue;
      if (clearance === null) consider(anchor[0] - width / 2, anchor[1] - height / 2, anchor, cost);
      else
        for (const gap of GAPS)
          for (const [across, down] of SIDES) {
            const away = (clearance + gap * height) / Math.hypot(across, down);
            const x = anchor[0] + across * away + ((across - 1) * width) / 2;
            consider(x, anchor[1] + down * away + ((down - 1) * height) / 2, anchor, cost);
          }
    }
    if (!best && tried.length > 0 && clearance !== null)
      for (const x of range(area.left, right + height, height))
        for (const y of range(area.top, bottom + height, height / 2)) consider(x, y, tried[0], 0);
    if (best) taken.push(best);
    return best;
  });
}
