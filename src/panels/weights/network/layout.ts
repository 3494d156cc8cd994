import { least } from "d3-array";
import { weightAt } from "../../../training/models/network/places";
import type { Size } from "../../../ui/chart/observers";
import type { WiredUnit, Wiring } from "../../../worker/jobs/wiring-jobs";

/** A unit, with its middle in pixels. */
export interface Node extends WiredUnit {
  layer: number;
  x: number;
  y: number;
  /** Half its width. */
  radius: number;
}

export interface Edge {
  from: Node;
  to: Node;
  /** Its position among the weights. */
  index: number;
  value: number;
  /** Its size, as a share of its layer's largest. */
  strength: number;
}

export interface Layout {
  columns: Node[][];
  edges: Edge[];
  /** How many letters of an input's name there is room for. */
  letters: number;
}

/** In pixels, at a scale of 1. */
const ROOM = { head: 38, foot: 2, right: 26, letter: 7.4, picture: 64, dot: 15 };

export function layOut(
  { layers, grid }: Wiring,
  longestName: number,
  { width, height, scale }: Size,
): Layout {
  const shape = layers.map(({ count }) => count);
  const letters = Math.min(longestName, Math.floor((0.26 * width) / scale / ROOM.letter));
  const names = Math.max(12, letters * ROOM.letter + 8) * scale;
  const [top, tall] = [ROOM.head * scale, height - (ROOM.head + ROOM.foot) * scale];
  const most = Math.max(...layers.map(({ units }) => units.length));
  const largest = (grid.length > 0 ? ROOM.picture : ROOM.dot) * scale;
  const radius = Math.min(largest, (0.86 * tall) / most, (0.5 * (width - names)) / layers.length) / 2;
  const [first, last] = [names + radius, width - Math.max(radius + 3, ROOM.right * scale)];
  const columns = layers.map(({ units }, layer) => {
    const pitch = Math.min(tall / units.length, 2 * radius + 56 * scale);
    return units.map((unit, k) => ({
      ...unit,
      layer,
      radius,
      x: first + ((last - first) * layer) / (layers.length - 1),
      y: top + tall / 2 + pitch * (k - (units.length - 1) / 2),
    }));
  });
  const edges = columns.flat().flatMap((to) =>
    (columns[to.layer - 1] ?? []).map((from): Edge => {
      const value = to.weights[from.unit + 1];
      const index = weightAt(shape, { layer: to.layer, unit: to.unit, input: from.unit });
      return { from, to, index, value, strength: Math.abs(value) / layers[to.layer].reach || 0 };
    }),
  );
  return { columns, edges, letters };
}

const endsOf = ({ from, to }: Edge): [number, number] => [from.x + from.radius, to.x - to.radius];

/** An S whose handles are a third of the way in, so that it advances evenly from left to right. */
export function curveOf(edge: Edge): string {
  const [left, right] = endsOf(edge);
  const [a, b, c, d] = [0, 1, 2, 3].map((k) => (left + ((right - left) * k) / 3).toFixed(1));
  const [start, end] = [edge.from.y.toFixed(1), edge.to.y.toFixed(1)];
  return `M${a} ${start}C${b} ${start} ${c} ${end} ${d} ${end}`;
}

/** In pixels: how near the pointer must be. */
const NEAR = 9;

/** The edge under a pointer. Where several are, the thicker is likelier to be meant. */
export function edgeAt(edges: Edge[], [x, y]: [number, number]): Edge | undefined {
  const distanceTo = (edge: Edge): number => {
    const [left, right] = endsOf(edge);
    const t = (x - left) / (right - left);
    const height = edge.from.y + (edge.to.y - edge.from.y) * t * t * (3 - 2 * t);
    return t < 0 || t > 1 ? Infinity : Math.abs(height - y) - 3 * edge.strength;
  };
  const nearest = least(edges, distanceTo);
  return nearest && distanceTo(nearest) < NEAR ? nearest : undefined;
}
