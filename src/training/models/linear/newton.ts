import { InputError } from "../../../data/input-error";
import { logit, sigmoid } from "../../../math/exponential";
import { LeastSquares } from "../../../math/least-squares";
import { addRows, multiply, multiplyRows } from "../../../math/matrix";
import { momentsOf, uncancelledSize } from "../../../math/moments";
import { addScaled, difference, dot, indices, largestSize, mean } from "../../../math/vector";
import { asPart, type Work } from "../../../math/work";
import { firstInput, type Problem } from "../../../problem/problem";
import { OneOutput } from "../../objectives/band-loss";
import { logLoss } from "../../objectives/log-loss";
import { type Penalised, Penalty, timesMean } from "../../objectives/objective";
import { objectivesOf } from "../../objectives/row-objective";
import { sparseNewton } from "../../penalties/sparse-newton";
import type { Solution } from "../../targets/target";
import type { Prepared } from "../../task";
import { linearModel } from "./linear-model";
import { solverFor } from "./optimum";

/** Rows at a time: as many as the log loss can take, since long streams come from memory fastest. */
const BAND = 1000;
const MAX_STEPS = 200;
/** It ends with the step that promises less than this share of the loss, which leaves far less again. */
const SETTLED = 1e-12;
/** In a larger set, this many rows for each weight find a start. */
const ROWS_PER_WEIGHT = 200;
const STEPS_ON_SAMPLE = 6;
/** A step that leaves this share of the sample's loss has found all that the sample can tell. */
const ROUGHLY = 0.998;
/** The log odds of separated examples grow by about 1 at every step, for ever. */
const STILL_MOVING = 0.3;

/** The minimiser of the log loss, by Newton's method: each step goes to the bottom of the quadratic that fits there. */
export function* newtonOptimum(prepared: Prepared, objective: Penalised): Work<Solution> {
  const { reduction, l1, l2 } = objective;
  const { problem } = prepared;
  const { x, y } = problem.sets.train;
  if (y.every((answer) => answer === y[0]))
    throw new InputError("Every training example has the same answer, so there is nothing to tell apart.");
  const penalty = new Penalty(l2 / timesMean(reduction, y.length), linearModel(problem).penalised);
  const { conditioning, nullity } = solverFor(prepared, penalty.l2, 1 / 8);
  const newton = new Newton(problem, penalty);
  const all = indices(y.length);
  const stride = Math.max(1, Math.floor(y.length / (ROWS_PER_WEIGHT * x.width)));

  const guess = new Float64Array(x.width).fill(logit(mean(y)), 0, firstInput(problem.settings));
  if (l1 > 0) {
    const model = linearModel(problem);
    const smooth = objectivesOf(problem, model, new OneOutput(logLoss), { ...objective, l1: 0 }).train;
    const probabilities = (outputs: Float64Array): Float64Array => outputs.map(sigmoid);
    const weights = yield* sparseNewton(prepared, objective, { model, smooth, probabilities, start: guess });
    return { weights, conditioning, nullity, separation: null };
  }
  let point = newton.pointAt(
    guess,
    stride === 1 ? all : indices(Math.floor(y.length / stride)).map((k) => k * stride),
  );
  // On many rows the Hessian is most of the work, so one is kept for as long as it serves: at first, the sample's.
  let kept: Hessian | undefined;
  if (stride > 1) {
    const unskilled = point.loss;
    for (
      let count = 0, before = Infinity;
      count < STEPS_ON_SAMPLE && point.loss < ROUGHLY * before;
      count++
    ) {
      before = point.loss;
      kept = yield* asPart(newton.hessianAt(point), 0, 0);
      point = yield* asPart(newton.searchAlong(point, kept.stepFor(point.gradient)), 0, 0);
    }
    point = newton.pointAt(point.weights, all);
    const isBetter = point.loss < unskilled;
    if (!isBetter) point = newton.pointAt(guess, all);
    // A sample that lacks a rare level would never move its weight.
    if (!isBetter || kept?.nullity !== nullity) kept = undefined;
  }

  let separation: Solution["separation"] = null;
  for (let count = 0, promised = Infinity; count < MAX_STEPS; count++) {
    const { weights, loss, gradient, worst } = point;
    if (l2 === 0 && worst < 0) return { weights, conditioning, nullity, separation: "complete" };
    const [from, to] = [count / (count + 4), (count + 1) / (count + 5)];
    const hessian: Hessian = kept ?? (yield* asPart(newton.hessianAt(point), from, to));
    const step = hessian.stepFor(gradient);
    const promise = -dot(gradient, step) / loss;
    if (l2 === 0 && promise < 100 * SETTLED && movesSomeExample(prepared, step)) separation = "partial";
    if (promise <= SETTLED)
      return { weights: addScaled(step, 1, weights), conditioning, nullity, separation };
    const next = yield* asPart(newton.searchAlong(point, step), to, to);
    if (next === point && !kept) break;
    kept =
      stride > 1 && promise < Math.min(0.05, promised / 20) ? corrected(hessian, point, next) : undefined;
    [point, promised] = [next, promise];
  }
  return { weights: point.weights, conditioning, nullity, separation };
}

/** The moments rule most steps out, which spares a pass over the rows. */
const movesSomeExample = ({ problem, moments: { train } }: Prepared, step: Float64Array): boolean =>
  Math.sqrt(train.count) * uncancelledSize(train, step) > STILL_MOVING &&
  largestSize(multiply(problem.sets.train.x, step)) > STILL_MOVING;

interface Hessian {
  /** Newton's step: −H⁻¹ · gradient. */
  stepFor(gradient: Float64Array): Float64Array;
  nullity: number;
}

/** The BFGS update: the nearest Hessian that also explains how the gradient changed between two points. */
function corrected({ stepFor, nullity }: Hessian, from: Point, to: Point): Hessian {
  const [moved, change] = [difference(to.weights, from.weights), difference(to.gradient, from.gradient)];
  const curve = dot(moved, change);
  if (!(curve > 0)) return { stepFor, nullity };
  return {
    nullity,
    stepFor(gradient) {
      const along = dot(moved, gradient) / curve;
      const step = stepFor(addScaled(gradient.slice(), -along, change));
      return addScaled(step, -along - dot(change, step) / curve, moved);
    },
  };
}

/** The mean log loss over `rows`, with the penalty on that scale. */
interface Point {
  weights: Float64Array;
  rows: Int32Array;
  loss: number;
  gradient: Float64Array;
  /** Of the loss along each row's output. */
  slopes: Float64Array;
  /** The highest log odds that any example gives to the wrong answer. */
  worst: number;
}

class Newton {
  constructor(
    private readonly problem: Problem,
    private readonly penalty: Penalty,
  ) {}

  pointAt(weights: Float64Array, rows: Int32Array): Point {
    const { x, y } = this.problem.sets.train;
    const gradient = new Float64Array(x.width);
    const slopes = new Float64Array(rows.length);
    let sum = 0;
    let worst = -Infinity;
    for (const band = { order: rows, from: 0, to: 0 }; band.from < rows.length; band.from = band.to) {
      band.to = Math.min(rows.length, band.from + BAND);
      const outputs = slopes.subarray(band.from, band.to);
      multiplyRows(x, band, weights, outputs);
      for (let k = 0; k < outputs.length; k++) {
        const wrong = (1 - 2 * y[rows[band.from + k]]) * outputs[k];
        if (wrong > worst) worst = wrong;
      }
      sum += logLoss.sumLeavingSlopes(outputs, y, band, 1 / rows.length);
      addRows(x, band, outputs, gradient);
    }
    this.penalty.addGradient(weights, 1, gradient);
    return {
      weights,
      rows,
      loss: sum / rows.length + this.penalty.value(weights),
      gradient,
      slopes,
      worst,
    };
  }

  /** Halves Newton's step until it lowers the loss. Nor may it throw an example far to the wrong side, where nothing curves. */
  *searchAlong(from: Point, step: Float64Array): Work<Point> {
    for (let length = 1; length > 1e-18; length /= 2) {
      const next = this.pointAt(addScaled(from.weights.slice(), length, step), from.rows);
      yield 1;
      if (next.loss <= from.loss * (1 + SETTLED) && next.worst <= 2 * Math.max(0, from.worst) + 4)
        return next;
    }
    return from;
  }

  /** The Hessian is the Gram matrix with each row weighted by its curvature. */
  *hessianAt({ rows, slopes }: Point): Work<Hessian> {
    const { sets, settings } = this.problem;
    const { x, y } = sets.train;
    const curvatures = slopes.map((slope) => {
      const miss = Math.abs(slope) * rows.length;
      return miss * Math.max(0, 1 - miss);
    });
    const average = mean(curvatures);
    const gram = yield* momentsOf(
      x,
      y,
      rows,
      0,
      curvatures.map((each) => each / average),
    );
    const solver = new LeastSquares(x, gram, settings.intercept, (2 * this.penalty.l2) / average);
    const stepFor = (gradient: Float64Array): Float64Array => {
      const step = new Float64Array(x.width);
      solver.follow(
        step,
        gradient.map((slope) => -slope / average),
      );
      return step;
    };
    return { stepFor, nullity: solver.nullity };
  }
}
