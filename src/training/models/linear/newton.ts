import { InputError } from "../../../data/input-error";
import { exp, log1p, logit } from "../../../math/exponential";
import { LeastSquares } from "../../../math/least-squares";
import { addRows, multiply, multiplyRows } from "../../../math/matrix";
import { momentsOf, pool } from "../../../math/moments";
import { addScaled, dot, indices, largestSize, mean, pick } from "../../../math/vector";
import { asPart, type Work } from "../../../math/work";
import { type ObjectiveSettings, Penalty, timesMean } from "../../objectives/objective";
import type { Solution } from "../../targets/target";
import type { Prepared } from "../../task";
import { BAND } from "../model";
import { linearModel } from "./linear-model";
import { solverFor } from "./optimum";

const MAX_STEPS = 200;
/** It ends with the step that promises less than this share of the loss, which leaves far less again. */
const SETTLED = 1e-12;
/** In a larger set, this many rows for each weight find a start, and give the Hessian for as long as that works. */
const ROWS_PER_WEIGHT = 200;
const STEPS_ON_SAMPLE = 6;
/** The log odds of separated examples grow by about 1 at every step, for ever. */
const STILL_MOVING = 0.3;

/** The minimiser of the log loss, by Newton's method: each step goes to the bottom of the quadratic that fits there. */
export function* newtonOptimum(
  prepared: Prepared,
  { reduction, l2 }: Pick<ObjectiveSettings, "reduction" | "l2">,
): Work<Solution> {
  const { problem } = prepared;
  const { x, y } = problem.sets.train;
  if (y.every((answer) => answer === y[0]))
    throw new InputError("Every training example has the same answer, so there is nothing to tell apart.");
  const penalty = new Penalty(l2 / timesMean(reduction, y.length), linearModel(problem).penalised);
  const { conditioning, nullity } = solverFor(prepared, penalty.l2, 1 / 8);
  const newton = new Newton(prepared, penalty);
  const all = indices(y.length);
  const stride = Math.max(1, Math.floor(y.length / (ROWS_PER_WEIGHT * x.width)));
  let steering = stride === 1 ? all : indices(Math.floor(y.length / stride)).map((k) => k * stride);

  const guess = new Float64Array(x.width).fill(logit(mean(y)), 0, Number(problem.settings.intercept));
  let point = newton.pointAt(guess, steering);
  if (steering !== all) {
    const unskilled = point.loss;
    for (let count = 0; count < STEPS_ON_SAMPLE; count++)
      point = (yield* asPart(newton.advance(point, steering), 0, 0)).next;
    point = newton.pointAt(point.weights, all);
    if (!(point.loss < unskilled)) point = newton.pointAt(guess, all);
  }

  let separation: Solution["separation"] = null;
  for (let count = 0, promised = Infinity; count < MAX_STEPS; count++) {
    const { weights, loss, worst } = point;
    if (l2 === 0 && worst < 0) return { weights, conditioning, nullity, separation: "complete" };
    const { next, step, length } = yield* asPart(
      newton.advance(point, steering),
      count / (count + 4),
      (count + 1) / (count + 5),
    );
    const promise = -dot(point.gradient, step) / loss;
    point = next;
    if (l2 === 0 && promise < 100 * SETTLED && largestSize(multiply(x, step)) > STILL_MOVING)
      separation = "partial";
    if (length === 0 ? steering === all : !(promise > SETTLED)) break;
    if (length < 1 || (promise < 1e-3 && promise > promised / 4)) steering = all;
    promised = promise;
  }
  return { weights: point.weights, conditioning, nullity, separation };
}

/** The mean log loss over `rows`, with the penalty on that scale. */
interface Point {
  weights: Float64Array;
  rows: Int32Array;
  loss: number;
  gradient: Float64Array;
  /** p(1 − p), by row of the design matrix. */
  curvatures: Float64Array;
  /** The highest log odds that any example gives to the wrong answer. */
  worst: number;
}

class Newton {
  constructor(
    private readonly prepared: Prepared,
    private readonly penalty: Penalty,
  ) {}

  /** The loss, its slope and its curvature all follow from one exponential for each row. */
  pointAt(weights: Float64Array, rows: Int32Array): Point {
    const { x, y } = this.prepared.problem.sets.train;
    const [gradient, curvatures, scratch] = [x.width, x.height, BAND].map((size) => new Float64Array(size));
    let [sum, worst] = [0, -Infinity];
    for (const band = { order: rows, from: 0, to: 0 }; band.from < rows.length; band.from = band.to) {
      band.to = Math.min(rows.length, band.from + BAND);
      multiplyRows(x, band, weights, scratch);
      for (let k = 0; k < band.to - band.from; k++) {
        const row = rows[band.from + k];
        const sign = 1 - 2 * y[row];
        const wrong = sign * scratch[k];
        const small = exp(-Math.abs(wrong));
        const likelier = 1 / (1 + small);
        sum += Math.max(wrong, 0) + log1p(small);
        scratch[k] = (sign * (wrong > 0 ? 1 : small) * likelier) / rows.length;
        curvatures[row] = small * likelier * likelier;
        worst = Math.max(worst, wrong);
      }
      addRows(x, band, scratch, gradient);
    }
    this.penalty.addGradient(weights, 1, gradient);
    return {
      weights,
      rows,
      loss: sum / rows.length + this.penalty.value(weights),
      gradient,
      curvatures,
      worst,
    };
  }

  /** Halves Newton's step until it lowers the loss. Nor may it throw an example far to the wrong side, where nothing curves. */
  *advance(from: Point, steering: Int32Array): Work<{ next: Point; step: Float64Array; length: number }> {
    const step = yield* this.stepFrom(from, steering);
    for (let length = 1; length > 1e-18; length /= 2) {
      const next = this.pointAt(addScaled(from.weights.slice(), length, step), from.rows);
      yield 1;
      if (next.loss <= from.loss * (1 + SETTLED) && next.worst <= 2 * Math.max(0, from.worst) + 4)
        return { next, step, length };
    }
    return { next: from, step, length: 0 };
  }

  /** −H⁻¹ · gradient. H is the Gram matrix of the `steering` rows, each weighted by its curvature. */
  private *stepFrom({ gradient, curvatures }: Point, steering: Int32Array): Work<Float64Array> {
    const { problem, moments } = this.prepared;
    const { x, y } = problem.sets.train;
    const importance = pick(curvatures, steering);
    const average = mean(importance);
    const weighted = yield* momentsOf(
      x,
      y,
      steering,
      0,
      importance.map((each) => each / average),
    );
    // A sample may miss a rare level altogether, so a trace of the whole set is mixed in.
    const gram =
      steering.length === y.length
        ? weighted
        : pool([weighted, { ...moments.train, count: steering.length / 1000 }]);
    const step = new Float64Array(x.width);
    const solver = new LeastSquares(x, gram, problem.settings.intercept, (2 * this.penalty.l2) / average);
    solver.follow(
      step,
      gradient.map((slope) => -slope / average),
    );
    return step;
  }
}
