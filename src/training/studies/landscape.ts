import { max } from "d3-array";
import { spectrumOf } from "../../math/decompose";
import { rowOf } from "../../math/matrix";
import { uniform } from "../../math/random";
import { addScaled, difference, dot, largestSize, logSpace } from "../../math/vector";
import type { Work } from "../../math/work";
import type { Curvature } from "../models/linear/curvature";
import { asMatrix, type Hessian, hessianAlong } from "../models/linear/hessian";
import { anchorOf, QuadraticObjective } from "../models/linear/quadratic-objective";
import { timesMean } from "../objectives/objective";
import { outputsOf } from "../predict";
import type { Task } from "../task";
import type { Trace } from "../trace";

export type Point = [number, number];

/** A flat slice of weight space through the best weights, which it draws at `centre`. */
export interface Plane {
  origin: Float64Array;
  axes: [Float64Array, Float64Array];
  centre: Point;
}

export interface Contour {
  loss: number;
  points: Point[];
}

const RAYS = 120;
const LEVELS = 12;
/** A contour's points have its height above the lowest loss to within this share. */
const ACCURACY = 0.003;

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

/** The squared objective's Hessian, within the plane. */
const hessianOn = ({ hessian }: Curvature, { origin, axes }: Plane): Hessian =>
  hessianAlong(hessian, { height: 2, width: origin.length, data: Float64Array.of(...axes[0], ...axes[1]) });

/** The true objective at an offset from the plane's centre. */
function lossOn(task: Task, plane: Plane): (offset: Point) => number {
  const { origin, axes } = plane;
  if (task.quadratic) {
    const { value, gradient } = anchorOf(task.train, origin);
    const slopes = Float64Array.from(axes, (axis) => dot(axis, gradient));
    const slice = new QuadraticObjective(
      { weights: new Float64Array(2), value, gradient: slopes },
      hessianOn(task.quadratic.curvature, plane),
    );
    return (offset) => slice.evaluate(new Float64Array(offset));
  }
  const { x, y } = task.problem.sets.train;
  // A linear model's outputs are linear in its weights.
  const [outputs, along, across] = [origin, ...axes].map((weights) => outputsOf(task.model, x, weights));
  const share = timesMean(task.settings.reduction, y.length) / y.length;
  return ([a, b]) => {
    let sum = 0;
    for (let k = 0; k < y.length; k++)
      sum += task.loss.value(outputs[k] + a * along[k] + b * across[k], y[k]);
    return share * sum + task.penalty.value(addScaled(addScaled(origin.slice(), a, axes[0]), b, axes[1]));
  };
}

/**
 * Contours out to `reach` from the centre. The objective is convex, so each ray from its lowest point crosses
 * each contour once. Rays are spread by the curvature, which resolves a ravine too narrow for any grid.
 */
export function* contoursOf(task: Task, plane: Plane, reach: number): Work<Contour[]> {
  if (!task.curvature) return [];
  const lossAt = lossOn(task, plane);
  const lowest = lossAt([0, 0]);
  const { values, vectors } = spectrumOf(asMatrix(hessianOn(task.curvature, plane)));
  const [gentle, steep] = [rowOf(vectors, 0), rowOf(vectors, 1)];
  const elongation = Math.min(1e3, Math.sqrt(values[1] / Math.max(0, values[0]))) || 1;
  const ray = (angle: number, radius: number): Point => {
    const [a, b] = [radius * elongation * Math.cos(angle), radius * Math.sin(angle)];
    return [a * gentle[0] + b * steep[0], a * gentle[1] + b * steep[1]];
  };

  const contours: Contour[] = [];
  for (const [level, across] of logSpace(reach / 45, 1.5 * reach, LEVELS).entries()) {
    const loss = lossAt(ray(Math.PI / 2, across));
    if (!(loss > lowest * (1 + 1e-12) && loss < Infinity)) continue;
    const points: Point[] = [];
    let radius = across;
    for (let index = 0; index < RAYS; index++) {
      // Half a step off the axes, since a ray along a flat direction would never reach the contour.
      const angle = (2 * Math.PI * (index + 0.5)) / RAYS;
      radius = crossing((tried) => (lossAt(ray(angle, tried)) - lowest) / (loss - lowest), radius);
      const [a, b] = ray(angle, radius);
      points.push([plane.centre[0] + a, plane.centre[1] + b]);
      yield (level + index / RAYS) / LEVELS;
    }
    contours.push({ loss, points });
  }
  return contours;
}

/** The radius at which `height` is 1, taking it as a power of the radius: a square at first, then as measured. */
function crossing(height: (radius: number) => number, guess: number): number {
  let [radius, found, power] = [guess, height(guess), 2];
  for (let round = 0; round < 20 && Math.abs(found - 1) > ACCURACY; round++) {
    const next = radius * (found > 0 ? found ** (-1 / power) : 4);
    const there = height(next);
    power = Math.max(1, Math.log(there / found) / Math.log(next / radius)) || 1;
    [radius, found] = [next, there];
  }
  return radius;
}
