import { multiply, multiplyTransposed } from "../math/matrix";
import { meanProduct } from "../math/moments";
import { onceEach } from "../math/once";
import { difference, dot } from "../math/vector";
import { type Hessian, hessianAlong } from "./objectives/hessian";
import type { Objective } from "./objectives/objective";
import { anchorOf, QuadraticObjective } from "./objectives/quadratic-objective";
import { traitsOf } from "./optimizers";
import { type RunSettings, updatesPerEpoch } from "./run-settings";
import type { Task } from "./task";

/** The axes along which a run holds its weights, and the objectives as seen from them. */
export interface Basis extends Pick<Task, "train" | "validation"> {
  /** From a vector with an entry for each weight to one with an entry for each axis, and back. */
  enter(vector: Float64Array): Float64Array;
  leave(vector: Float64Array): Float64Array;
}

/** With fewer weights, the Hessian is as quick to use as it is. */
const WORTH_TURNING = 16;
/** How many times the lowest loss the rounding of eigenvalues may be measured against: 6 of 16 digits. */
const MOST_MAGNIFIED = 1e6;

const same = (vector: Float64Array): Float64Array => vector;

/**
 * Along the Hessian's eigenvectors each weight descends a parabola of its own, and an epoch costs n operations in
 * place of n². They serve an optimizer that takes the same path along any perpendicular axes.
 */
export function basisFor(task: Task, run: RunSettings, start: Float64Array): Basis {
  const { settings, moments, train, validation } = task;
  const canTurn =
    traitsOf(run).anyAxes && settings.loss === "squared" && updatesPerEpoch(run, moments.train.count) === 1;
  return canTurn && start.length > WORTH_TURNING && keepsItsDigits(task, start)
    ? eigenbasisOf(task)
    : { train, validation, enter: same, leave: same };
}

const eigenbasisOf = onceEach((task: Task): Basis => {
  const { train, validation, validationHessian, spectrum, optimum } = task;
  const enter = (vector: Float64Array): Float64Array => multiply(spectrum.vectors, vector);
  const turned = (objective: Objective, hessian: Hessian | Float64Array): Objective => {
    const { weights, value, gradient } = anchorOf(objective, optimum.weights);
    return new QuadraticObjective({ weights: enter(weights), value, gradient: enter(gradient) }, hessian);
  };
  return {
    train: turned(train, Float64Array.from(spectrum.values)),
    validation:
      validation &&
      validationHessian &&
      turned(validation, hessianAlong(validationHessian, spectrum.vectors)),
    enter,
    leave: (vector) => multiplyTransposed(spectrum.vectors, vector),
  };
});

/** Every eigenvalue is off by the rounding of the largest, which a long way to the optimum magnifies. */
function keepsItsDigits({ train, spectrum, optimum, moments }: Task, start: Float64Array): boolean {
  const way = difference(start, optimum.weights);
  const magnified = Math.max(...spectrum.values) * dot(way, way);
  // The weight of a column of zeros must stay exactly where it is.
  const hasEmptyColumn = start.some((_, j) => meanProduct(moments.train, j, j, false) === 0);
  return (
    optimum.nullity === 0 && !hasEmptyColumn && magnified <= MOST_MAGNIFIED * train.evaluate(optimum.weights)
  );
}
