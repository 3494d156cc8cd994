import { max } from "d3-array";
import { rowOf } from "../../math/matrix";
import { uniform } from "../../math/random";
import { addScaled, difference, dot, largestSize } from "../../math/vector";
import type { Curvature } from "../models/linear/curvature";
import type { Trace } from "../trace";

export type Point = [number, number];

/** A flat slice of weight space through `origin`, which it draws at `centre`. */
export interface Plane {
  origin: Float64Array;
  axes: [Float64Array, Float64Array];
  centre: Point;
}

/** Whatever follows the weights in `state` is ignored. */
export function project({ origin, axes, centre }: Plane, state: Float64Array): Point {
  let [a, b] = [0, 0];
  for (let j = 0; j < origin.length; j++) {
    a += axes[0][j] * (state[j] - origin[j]);
    b += axes[1][j] * (state[j] - origin[j]);
  }
  return [centre[0] + a, centre[1] + b];
}

/** Turning the plane to the run's axes is much less work than turning every mark back. */
export function pathOn({ origin, axes, centre }: Plane, { basis: { enter }, marks }: Trace): Point[] {
  const turned: Plane = { origin: enter(origin), axes: [enter(axes[0]), enter(axes[1])], centre };
  return marks.map(({ state }) => project(turned, state));
}

export function planeOfWeights(origin: Float64Array, [i, j]: Point): Plane {
  const unit = (index: number): Float64Array => origin.map((_, at) => Number(at === index));
  return { origin, axes: [unit(i), unit(j)], centre: [origin[i], origin[j]] };
}

/** The plane nearest to the visited weights: their two principal directions, by subspace iteration. */
export function planeOfPaths(origin: Float64Array, visited: Float64Array[]): Plane {
  const ways = visited.map((weights) => difference(weights, origin));
  // Only directions matter, and the iteration takes fourth powers, which overflow from 1e77 on.
  const farthest = max(ways, largestSize) || 1;
  const offsets = ways.map((way) => way.map((value) => value / farthest));
  const unit = (vector: Float64Array): Float64Array => {
    // A model with one weight has no second direction, and that axis stays zero.
    const length = Math.sqrt(dot(vector, vector)) || 1;
    return vector.map((value) => value / length);
  };
  const stretch = (axis: Float64Array): Float64Array => {
    const stretched = new Float64Array(axis.length);
    for (const offset of offsets) addScaled(stretched, dot(offset, axis), offset);
    // Keeping a little of the axis leaves it defined when the paths span less than a plane.
    return addScaled(stretched, 1e-9 * Math.sqrt(dot(stretched, stretched)) || 1, axis);
  };
  let [first, second] = [uniform(origin.length, 1), uniform(origin.length, 2)];
  for (let round = 0; round < 12; round++) {
    first = unit(stretch(first));
    second = stretch(second);
    second = unit(addScaled(second, -dot(first, second), first));
  }
  // Paths start on the left and above, whichever way the iteration came out.
  const facing = (axis: Float64Array, sign: number): Float64Array => {
    const lean = offsets.reduce((sum, offset) => sum + dot(offset, axis), 0);
    return lean * sign < 0 ? axis.map((value) => -value) : axis;
  };
  return { origin, axes: [facing(first, -1), facing(second, 1)], centre: [0, 0] };
}

/**
 * The plane that holds the start, the best weights and the steepest direction, which is its second axis. A rate
 * past the stability limit zigzags along that direction first. No rate changes the plane.
 */
export function planeOfValley(
  { spectrum: { vectors } }: Curvature,
  origin: Float64Array,
  start: Float64Array,
): Plane {
  const way = difference(origin, start);
  // Only its direction matters, and squares overflow from 1e154 on.
  const farthest = largestSize(way) || 1;
  const heading = way.map((value) => value / farthest);
  const steepest = rowOf(vectors, vectors.height - 1);
  const fall = dot(heading, steepest);
  const rest = addScaled(heading, -fall, steepest);
  const length = Math.sqrt(dot(rest, rest));
  const along = length > 1e-6 ? rest.map((value) => value / length) : rowOf(vectors, 0).slice();
  // The start is on the left, and above.
  return { origin, axes: [along, steepest.map((value) => (fall > 0 ? -value : value))], centre: [0, 0] };
}
