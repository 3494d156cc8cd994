import { spectrumOf } from "../../math/decompose";
import { rowOf } from "../../math/matrix";
import { dot } from "../../math/vector";
import type { Work } from "../../math/work";
import type { Curvature } from "../models/linear/curvature";
import { asMatrix, type Hessian, hessianAlong } from "../models/linear/hessian";
import { anchorOf, QuadraticObjective } from "../models/linear/quadratic-objective";
import { outputsOf } from "../predict";
import type { Task } from "../task";
import { type Plane, type Point, weightsAt } from "./plane";
import { type Contour, objectiveFrom, roundish, type Sample } from "./slice";

/** Rays cost little where the loss needs no examples. */
const RAYS = { few: 96, many: 288 };
const LEVELS = 12;
/** In multiply-adds. */
const QUICK = 500;
/** A contour's points have its height above the lowest loss to within this share. */
const ACCURACY = 0.003;

/** The squared objective's Hessian, within the plane. */
const hessianOn = ({ hessian }: Curvature, { origin, axes }: Plane): Hessian =>
  hessianAlong(hessian, { height: 2, width: origin.length, data: Float64Array.of(...axes[0], ...axes[1]) });

/** Whether the loss can be had many thousands of times over, as it can where it needs no examples. */
export const isQuick = ({ quadratic, train }: Task): boolean => quadratic !== undefined || train.cost < QUICK;

/** The true objective at an offset from the plane's centre. */
export function lossOn(task: Task, sample: Sample, plane: Plane): (offset: Point) => number {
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
  if (isQuick(task)) return (offset) => task.train.evaluate(weightsAt({ ...plane, centre: [0, 0] }, offset));
  // A linear model's outputs are linear in its weights.
  const [middle, along, across] = [origin, ...axes].map((weights) =>
    outputsOf(task.model, sample.x, weights),
  );
  const outputs = middle.slice();
  return ([a, b]) => {
    for (let k = 0; k < outputs.length; k++) outputs[k] = middle[k] + a * along[k] + b * across[k];
    return objectiveFrom(task, sample, outputs, weightsAt({ ...plane, centre: [0, 0] }, [a, b]));
  };
}

/** How sharply the loss curves along each of the plane's axes. */
export function curvaturesOn(curvature: Curvature, plane: Plane): Point {
  const { data } = asMatrix(hessianOn(curvature, plane));
  return [data[0], data[3]];
}

/**
 * Contours that fill a window, which reaches as far as `reach` from the centre along each axis. The objective is
 * convex, so each ray from its lowest point crosses each contour once. Rays are spread by the curvature, which
 * resolves a ravine too narrow for any grid.
 */
export function* contoursOf(
  task: Task,
  curvature: Curvature,
  plane: Plane,
  reach: Point,
  sample: Sample = task.problem.sets.train,
): Work<Contour[]> {
  // In these units the window runs from −1 to 1 both ways.
  const window = {
    ...plane,
    axes: plane.axes.map((axis, k) => axis.map((value) => value * reach[k])),
  } as Plane;
  const lossAt = lossOn(task, sample, window);
  const lowest = lossAt([0, 0]);
  const { values, vectors } = spectrumOf(asMatrix(hessianOn(curvature, window)));
  const [gentle, steep] = [rowOf(vectors, 0), rowOf(vectors, 1)];
  const elongation = Math.min(1e3, Math.sqrt(values[1] / Math.max(0, values[0]))) || 1;
  const ray = (angle: number, radius: number): Point => {
    const [a, b] = [radius * elongation * Math.cos(angle), radius * Math.sin(angle)];
    return [a * gentle[0] + b * steep[0], a * gentle[1] + b * steep[1]];
  };
  const corner = Math.hypot(Math.abs(steep[0]) + Math.abs(steep[1]), 1 / elongation);

  const rays = isQuick(task) ? RAYS.many : RAYS.few;
  const contours: Contour[] = [];
  for (let level = 0; level < LEVELS; level++) {
    // Rings lie closer near the bottom, where runs spend most of their time.
    const across = corner * ((level + 1.5) / (LEVELS + 0.5)) ** 1.7;
    const loss = roundish(lossAt(ray(Math.PI / 2, across)), lowest);
    if (!(loss > lowest * (1 + 1e-12) && loss < Infinity)) continue;
    const ring: Point[] = [];
    let radius = across;
    for (let index = 0; index < rays; index++) {
      // Half a step off the axes, since a ray along a flat direction would never reach the contour.
      const angle = (2 * Math.PI * (index + 0.5)) / rays;
      radius = crossing((tried) => (lossAt(ray(angle, tried)) - lowest) / (loss - lowest), radius);
      const [a, b] = ray(angle, radius);
      ring.push([plane.centre[0] + a * reach[0], plane.centre[1] + b * reach[1]]);
      yield (level + index / rays) / LEVELS;
    }
    contours.push({ loss, rings: [ring] });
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
