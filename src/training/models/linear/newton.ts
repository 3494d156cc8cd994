import { InputError } from "../../../data/input-error";
import { logit, sigmoid } from "../../../math/exponential";
import { LeastSquares } from "../../../math/least-squares";
import { multiply, multiplyTransposed } from "../../../math/matrix";
import { momentsOf, pool } from "../../../math/moments";
import { addScaled, dot, indices, largestSize, mean } from "../../../math/vector";
import { asPart, type Work } from "../../../math/work";
import { logLoss } from "../../objectives/log-loss";
import { type ObjectiveSettings, Penalty, timesMean } from "../../objectives/objective";
import type { Solution } from "../../targets/target";
import type { Prepared } from "../../task";
import { linearModel } from "./linear-model";
import { solverFor } from "./optimum";

const MAX_STEPS = 200;
/** It ends with the step that promises less than this share of the loss, which leaves far less again. */
const SETTLED = 1e-12;
/** The Hessian only steers, so this many rows for each weight stand in for a larger set, for as long as that works. */
const ROWS_PER_WEIGHT = 200;
/** The log odds of separated examples grow by about 1 at every step, for ever. */
const STILL_MOVING = 0.3;

interface Point {
  weights: Float64Array;
  outputs: Float64Array;
  /** The mean log loss, with the penalty on that scale. */
  loss: number;
  /** The loss of the example that is most wrong. */
  worst: number;
}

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
  const pointAt = (weights: Float64Array): Point => {
    const outputs = multiply(x, weights);
    let [sum, worst] = [0, 0];
    for (let k = 0; k < y.length; k++) {
      const loss = logLoss.value(outputs[k], y[k]);
      sum += loss;
      worst = Math.max(worst, loss);
    }
    return { weights, outputs, worst, loss: sum / y.length + penalty.value(weights) };
  };

  let point = pointAt(new Float64Array(x.width).fill(logit(mean(y)), 0, Number(problem.settings.intercept)));
  let stride = Math.max(1, Math.floor(y.length / (ROWS_PER_WEIGHT * x.width)));
  let separation: Solution["separation"] = null;
  for (let count = 0, promised = Infinity; count < MAX_STEPS; count++) {
    const { weights, outputs, loss } = point;
    if (l2 === 0 && outputs.every((z, k) => (y[k] ? z > 0 : z < 0)))
      return { weights, conditioning, nullity, separation: "complete" };
    const slopes = new Float64Array(y.length);
    for (let k = 0; k < y.length; k++) slopes[k] = logLoss.slope(outputs[k], y[k]) / y.length;
    const gradient = multiplyTransposed(x, slopes);
    penalty.addGradient(weights, 1, gradient);
    const progress = (steps: number): number => steps / (steps + 4);
    const step = yield* asPart(
      stepFrom(prepared, outputs, gradient, penalty.l2, stride),
      progress(count),
      progress(count + 1),
    );

    const promise = -dot(gradient, step);
    const { next, length } = yield* asPart(
      searchAlong(point, step, pointAt),
      progress(count + 1),
      progress(count + 1),
    );
    point = next;
    if (l2 === 0 && promise < 100 * SETTLED * loss && largestSize(multiply(x, step)) > STILL_MOVING)
      separation = "partial";
    if (length === 0 ? stride === 1 : !(promise > SETTLED * loss)) break;
    if (length < 1 || (promise < 1e-3 * loss && promise > promised / 4)) stride = 1;
    promised = promise;
  }
  return { weights: point.weights, conditioning, nullity, separation };
}

/** Halves a step until it lowers the loss. Nor may it throw an example far to the wrong side, where nothing curves. */
function* searchAlong(
  from: Point,
  step: Float64Array,
  pointAt: (weights: Float64Array) => Point,
): Work<{ next: Point; length: number }> {
  for (let length = 1; length > 1e-18; length /= 2) {
    const next = pointAt(addScaled(from.weights.slice(), length, step));
    yield 0;
    if (next.loss <= from.loss * (1 + SETTLED) && next.worst <= 2 * from.worst + 4) return { next, length };
  }
  return { next: from, length: 0 };
}

/** −H⁻¹ · gradient. H is the Gram matrix of every `stride`th row, each weighted by p(1 − p). */
function* stepFrom(
  { problem, moments }: Prepared,
  outputs: Float64Array,
  gradient: Float64Array,
  l2: number,
  stride: number,
): Work<Float64Array> {
  const { x, y } = problem.sets.train;
  const rows = indices(Math.floor(y.length / stride)).map((k) => k * stride);
  const curvatures = new Float64Array(rows).map((row) => sigmoid(outputs[row]) * sigmoid(-outputs[row]));
  const average = mean(curvatures);
  const weighted = yield* momentsOf(
    x,
    y,
    rows,
    0,
    curvatures.map((each) => each / average),
  );
  // A sample may miss a rare level altogether, so a trace of the whole set is mixed in.
  const gram = stride === 1 ? weighted : pool([weighted, { ...moments.train, count: rows.length / 1000 }]);
  const step = new Float64Array(x.width);
  new LeastSquares(x, gram, problem.settings.intercept, (2 * l2) / average).follow(
    step,
    gradient.map((slope) => -slope / average),
  );
  return step;
}
