import { greatest } from "d3-array";
import { uniform } from "../../math/random";
import { addScaled, difference, dot, largestSize } from "../../math/vector";
import type { Curvature } from "../models/linear/curvature";
import type { AnyTrace } from "../trace";
import { stopsOf } from "../updates";

export type Point = [number, number];

/** A flat slice of weight space through `origin`, which it draws at `centre`. */
export interface Plane {
  origin: Float64Array;
  axes: [Float64Array, Float64Array];
  centre: Point;
  /** Where set, a point goes as far along the first axis as puts it at its true height on this bowl. */
  bowl?: { lowest: number; curvatures: Point };
}

/** Whatever follows the weights in `state` is ignored. */
export function project({ origin, axes, centre, bowl }: Plane, state: Float64Array, loss?: number): Point {
  let [a, b] = [0, 0];
  for (let j = 0; j < origin.length; j++) {
    a += axes[0][j] * (state[j] - origin[j]);
    b += axes[1][j] * (state[j] - origin[j]);
  }
  if (bowl && loss !== undefined) {
    const { lowest, curvatures } = bowl;
    a = -Math.sqrt(Math.max(0, 2 * (loss - lowest) - curvatures[1] * b * b) / curvatures[0]);
  }
  return [centre[0] + a, centre[1] + b];
}

/** The weights at a point of the plane. */
export const weightsAt = ({ origin, axes, centre }: Plane, [a, b]: Point): Float64Array =>
  addScaled(addScaled(origin.slice(), a - centre[0], axes[0]), b - centre[1], axes[1]);

/** Turning the plane to the run's axes is much less work than turning every mark back. */
export function pathOn(plane: Plane, trace: AnyTrace, stops = stopsOf(trace)): Point[] {
  const { enter } = trace.basis;
  const { origin, axes } = plane;
  const turned: Plane = { ...plane, origin: enter(origin), axes: [enter(axes[0]), enter(axes[1])] };
  return stops.map(({ state, loss }) => project(turned, state, loss));
}

export function planeOfWeights(origin: Float64Array, [i, j]: Point): Plane {
  const unit = (index: number): Float64Array => origin.map((_, at) => Number(at === index));
  return { origin, axes: [unit(i), unit(j)], centre: [origin[i], origin[j]] };
}

/** A way less than this share of which leads out of a line or a plane lies in it. */
const FLUSH = 1e-7;

function lengthOf(way: Float64Array): number {
  // Squares overflow from 1e154 on.
  const farthest = largestSize(way) || 1;
  const shrunk = way.map((value) => value / farthest);
  return farthest * Math.sqrt(dot(shrunk, shrunk));
}

/** The part of a way that is square to all the axes. */
const beside = (axes: Float64Array[], way: Float64Array): Float64Array =>
  axes.reduce((rest, axis) => addScaled(rest, -dot(rest, axis), axis), way.slice());

const leadsOut = (axes: Float64Array[], way: Float64Array): boolean =>
  lengthOf(beside(axes, way)) > FLUSH * lengthOf(way);

export const liesIn = ({ origin, axes }: Plane, weights: Float64Array): boolean =>
  !leadsOut(axes, difference(weights, origin));

/**
 * A plane through `origin` and, of each group of places in turn, the one that leads farthest from what it holds so far.
 * Its first axis points at the first of them. Where they are too few, random directions make up for it.
 */
export function planeThrough(origin: Float64Array, groups: Float64Array[][]): Plane {
  const axes: Float64Array[] = [];
  const ways = groups.map((places) => places.map((place) => difference(place, origin)));
  for (const group of [...ways, [uniform(origin.length, 1)], [uniform(origin.length, 2)]]) {
    const way = greatest(group, (each) => lengthOf(beside(axes, each)));
    if (axes.length === 2 || !way || !leadsOut(axes, way)) continue;
    const rest = beside(axes, way);
    const length = lengthOf(rest);
    axes.push(rest.map((value) => value / length));
  }
  // A model with one weight has no second direction.
  return { origin, axes: [axes[0], axes[1] ?? new Float64Array(origin.length)], centre: [0, 0] };
}

/**
 * The plane that holds the start, the best weights and the steepest direction, which is its second axis. A rate
 * past the stability limit zigzags along that direction first. No rate changes the plane.
 */
export function planeOfValley(curvature: Curvature, origin: Float64Array, start: Float64Array): Plane {
  const way = difference(origin, start);
  // Only its direction matters, and squares overflow from 1e154 on.
  const farthest = largestSize(way) || 1;
  const heading = way.map((value) => value / farthest);
  const steepest = curvature.steepest.vector;
  const fall = dot(heading, steepest);
  const rest = addScaled(heading, -fall, steepest);
  const length = Math.sqrt(dot(rest, rest));
  const along = length > 1e-6 ? rest.map((value) => value / length) : curvature.spectrum.vector(0);
  // The start is on the left, and above.
  return { origin, axes: [along, steepest.map((value) => (fall > 0 ? -value : value))], centre: [0, 0] };
}
