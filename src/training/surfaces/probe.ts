import { range } from "d3-array";
import { cosOfTurns, sinOfTurns } from "../../math/portable";
import type { Formula } from "./formula";
import { distanceIn, type Frame, type Point, sidesOf } from "./frame";

export interface SurfacePoint {
  at: Point;
  height: number;
}

/** Points within this share of the frame are in the same place. */
export const NEAR = 0.02;

const DIRECTIONS = range(24).map((k) => [cosOfTurns(k / 24), sinOfTurns(k / 24)]);

/** Measures the ground round a point. Distances are shares of the frame. */
export class Probe {
  private readonly sides: Point;

  constructor(
    private readonly formula: Formula,
    private readonly frame: Frame,
  ) {
    this.sides = sidesOf(frame);
  }

  /** Where the formula has no value, the height is Infinity. */
  place(x: number, y: number): SurfacePoint {
    const height = this.formula.at(x, y);
    return { at: [x, y], height: Number.isNaN(height) ? Infinity : height };
  }

  /** How much higher the ground is on each side. */
  risesAround({ at: [x, y], height }: SurfacePoint, distance: number): number[] {
    const [width, depth] = this.sides.map((side) => side * distance);
    return DIRECTIONS.map(([a, b]) => this.formula.at(x + a * width, y + b * depth) - height);
  }

  gradient(at: Point): Float64Array {
    const gradient = new Float64Array(2);
    this.formula.evaluate(at, gradient);
    return gradient;
  }

  /** The second derivatives xx, xy and yy, from the exact gradient close by. */
  curvatures([x, y]: Point): [number, number, number] {
    const [dx, dy] = this.sides.map((side) => side * 1e-6);
    const [right, left] = [this.gradient([x + dx, y]), this.gradient([x - dx, y])];
    const [up, down] = [this.gradient([x, y + dy]), this.gradient([x, y - dy])];
    return [(right[0] - left[0]) / (2 * dx), (right[1] - left[1]) / (2 * dx), (up[1] - down[1]) / (2 * dy)];
  }

  /** The point with no slope that Newton's method finds near by, if there is one. */
  levelPointNear(start: Point): SurfacePoint | null {
    let at = start;
    for (let step = 0; step < 60; step++) {
      const [gx, gy] = this.gradient(at);
      const [xx, xy, yy] = this.curvatures(at);
      const determinant = xx * yy - xy * xy;
      const [dx, dy] =
        determinant === 0
          ? [gx && gx / xx, gy && gy / yy]
          : [(yy * gx - xy * gy) / determinant, (xx * gy - xy * gx) / determinant];
      const next: Point = [at[0] - dx, at[1] - dy];
      if (!(distanceIn(this.frame, start, next) <= NEAR)) return null;
      if (distanceIn(this.frame, at, next) < 1e-7) return this.place(...next);
      at = next;
    }
    return null;
  }

  /** The minimum that the ground leads down to, or null if it leads on and on, or is flat. */
  minimumBelow(start: Point): SurfacePoint | null {
    const bottom = this.settle(start);
    if (!bottom) return null;
    const rises = this.risesAround(bottom, NEAR / 20);
    const rounding = 1e-13 * Math.abs(bottom.height);
    // The floor of a level valley counts, and the edge of a plain does not.
    const higher = rises.filter((rise) => rise > rounding).length;
    return rises.every((rise) => rise >= -rounding) && higher >= 0.75 * rises.length ? bottom : null;
  }

  /** Nelder and Mead's method: a triangle tumbles downhill and shrinks. Unlike a gradient, it can cope with corners. */
  private settle([x, y]: Point): SurfacePoint | null {
    const [dx, dy] = this.sides.map((side) => (side * NEAR) / 4);
    const corners = [this.place(x, y), this.place(x + dx, y), this.place(x, y + dy)];
    const along = (from: Point, to: Point, share: number): SurfacePoint =>
      this.place(from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]));
    const spread = (): number =>
      Math.max(...corners.map(({ height }) => Math.abs(height - corners[0].height)));
    // Along a level valley the triangle never shrinks, but its corners do come to be equally high.
    const level = Number.isFinite(spread()) ? 1e-18 * spread() : 0;
    for (let step = 0; step < MOST_TUMBLES; step++) {
      const [best, second, worst] = corners.sort((a, b) => a.height - b.height);
      if (!Number.isFinite(best.height)) return null;
      if (spread() < level || corners.every(({ at }) => distanceIn(this.frame, best.at, at) < 1e-11))
        return best;
      const middle: Point = [(best.at[0] + second.at[0]) / 2, (best.at[1] + second.at[1]) / 2];
      const turned = along(worst.at, middle, 2);
      const other = along(worst.at, middle, turned.height < best.height ? 3 : 0.5);
      const better = other.height < turned.height || turned.height >= second.height ? other : turned;
      if (better.height < worst.height) corners[2] = better;
      else corners.splice(1, 2, along(best.at, second.at, 0.5), along(best.at, worst.at, 0.5));
    }
    return null;
  }
}

const MOST_TUMBLES = 500;
