import { range } from "d3-array";
import { cosOfTurns, sinOfTurns } from "../math/portable";
import { uniform } from "../math/random";

// Links and saved work name a shape and do not hold it, so these numbers must never change. They are seeded, and use
// only arithmetic that is the same in every browser.

type Point = [x: number, y: number];

interface Shape {
  /** A point of class 0 or 1, from two draws between 0 and 1. */
  place(side: number, along: number, across: number): Point;
  /** The standard deviation of what is added to each coordinate. */
  noise: number;
}

const polar = (radius: number, turns: number): Point => [
  radius * cosOfTurns(turns),
  radius * sinOfTurns(turns),
];

const SHAPES = {
  xor: {
    place(side, along, across) {
      const [x, y] = [2 * along - 1, 0.08 + across];
      const sign = x < 0 ? -1 : 1;
      return [x + 0.08 * sign, side ? -sign * y : sign * y];
    },
    noise: 0.03,
  },
  circles: {
    place: (side, along, across) => polar(side ? 0.45 * Math.sqrt(across) : 0.75 + 0.25 * across, along),
    noise: 0.05,
  },
  moons: {
    place(side, along) {
      const [x, y] = polar(1, along / 2);
      return side ? [0.5 - x, 0.25 - y] : [x - 0.5, y - 0.25];
    },
    noise: 0.11,
  },
  spiral: {
    place(side, along) {
      // The outer turns are longer, so they get more of the points.
      const radius = Math.sqrt(0.01 + along);
      return polar(radius, 1.5 * radius + side / 2);
    },
    noise: 0.025,
  },
} satisfies Record<string, Shape>;

export type ShapeId = keyof typeof SHAPES;

export const isShapeId = (id: string): id is ShapeId => Object.hasOwn(SHAPES, id);

const POINTS = 500;
const SEED = 1;
const DRAWS = 8;

/** Points of two classes, A and B, as a CSV. */
export function shapeText(id: ShapeId): string {
  const { place, noise }: Shape = SHAPES[id];
  const draws = uniform(POINTS * DRAWS, SEED);
  const rows = range(POINTS).map((k) => {
    const [along, across, ...rest] = draws.subarray(k * DRAWS, (k + 1) * DRAWS);
    // Three draws add up to a bell with a standard deviation of 1.
    const bell = (axis: number): number => rest[3 * axis] + rest[3 * axis + 1] + rest[3 * axis + 2];
    const point = place(k % 2, (along + 1) / 2, (across + 1) / 2);
    return [...point.map((value, axis) => (value + noise * bell(axis)).toFixed(3)), "AB"[k % 2]].join();
  });
  return `x1,x2,class\n${rows.join("\n")}\n`;
}
