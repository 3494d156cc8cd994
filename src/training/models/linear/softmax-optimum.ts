import { InputError } from "../../../data/input-error";
import type { LeastSquares } from "../../../math/least-squares";
import { allRows } from "../../../math/matrix";
import { addScaled, dot, largestSize } from "../../../math/vector";
import { asPart, SLICE, type Work } from "../../../math/work";
import type { Examples } from "../../../problem/problem";
import { CrossEntropy, softmax } from "../../objectives/cross-entropy";
import { type Penalised, Penalty, timesMean } from "../../objectives/objective";
import { objectivesOf } from "../../objectives/row-objective";
import { sparseNewton } from "../../penalties/sparse-newton";
import { outputsInSlices } from "../../predict";
import type { Solution } from "../../targets/target";
import type { Prepared } from "../../task";
import { BAND } from "../model";
import { solverFor } from "./optimum";
import { SoftmaxModel } from "./softmax-model";

const MAX_STEPS = 200;
/** In multiply-adds, about a minute. What has not settled by then is reported as ill-conditioned. */
const MAX_WORK = 3e11;
/** It ends with the step that promises less than this share of the loss, which leaves far less again. */
const SETTLED = 1e-12;
/** The outputs of separated examples move by about 1 at every step, for ever. */
const STILL_MOVING = 0.3;
/** About how much an example's loss curves near the optimum. It only decides how soon a step is found. */
const TYPICAL_CURVATURE = 0.005;

/**
 * The minimiser of the cross-entropy, by Newton's method. Ten classes of 784 pixels would have a Hessian of 60 million
 * entries, so each step is found by conjugate gradients, which only ever multiply by it.
 */
export function* softmaxOptimum(prepared: Prepared, objective: Penalised): Work<Solution> {
  const { reduction, l1, l2 } = objective;
  const { problem } = prepared;
  const { x, y } = problem.sets.train;
  if (y.every((answer) => answer === y[0]))
    throw new InputError("Every training example has the same answer, so there is nothing to tell apart.");
  const model = new SoftmaxModel(problem);
  const penalty = new Penalty(l2 / timesMean(reduction, y.length), model.penalised);
  const solver = solverFor(prepared, penalty.l2, TYPICAL_CURVATURE / 2);
  const { conditioning, nullity } = solver;
  const start = model.start("baseline", 0);
  if (l1 > 0) {
    const smooth = objectivesOf(problem, model, new CrossEntropy(model.outputs), {
      ...objective,
      l1: 0,
    }).train;
    const probabilities = (outputs: Float64Array): Float64Array => softmax(outputs, model.outputs);
    const weights = yield* sparseNewton(prepared, objective, { model, smooth, probabilities, start });
    return { weights, conditioning, nullity, separation: null };
  }
  const newton = new Newton(problem.sets.train, model, penalty, solver);

  let point = yield* asPart(newton.pointAt(start), 0, 0);
  for (let count = 0; count < MAX_STEPS && newton.work < MAX_WORK; count++) {
    const { weights, loss, worst } = point;
    if (l2 === 0 && worst < 0) return { weights, conditioning, nullity, separation: "complete" };
    const done = count / (count + 8);
    const { step, promise } = yield* asPart(newton.stepFrom(point), done, done);
    const next = promise > SETTLED * loss ? yield* asPart(newton.searchAlong(point, step), done, done) : null;
    if (!next) {
      const isMoving = largestSize(yield* asPart(outputsInSlices(model, x, step), 1, 1)) > STILL_MOVING;
      return isMoving && l2 === 0
        ? { weights, conditioning, nullity, separation: "partial" }
        : {
            weights: isMoving ? weights : addScaled(step, 1, weights),
            conditioning,
            nullity,
            separation: null,
          };
    }
    point = next;
  }
  return { weights: point.weights, conditioning: "ill-conditioned", nullity, separation: null };
}

/** The mean cross-entropy at some weights, with the penalty on that scale. */
interface Point {
  weights: Float64Array;
  outputs: Float64Array;
  loss: number;
  /** The most by which any example's output for a wrong class exceeds that for its own. */
  worst: number;
}

class Newton {
  work = 0;
  private readonly loss: CrossEntropy;

  constructor(
    private readonly examples: Examples,
    private readonly model: SoftmaxModel,
    private readonly penalty: Penalty,
    private readonly solver: LeastSquares,
  ) {
    this.loss = new CrossEntropy(model.outputs);
  }

  *pointAt(weights: Float64Array): Work<Point> {
    const { x, y } = this.examples;
    const classes = this.model.outputs;
    const outputs = yield* outputsInSlices(this.model, x, weights);
    let worst = -Infinity;
    for (let row = 0, start = 0; row < y.length; row++, start += classes)
      for (let k = 0; k < classes; k++)
        if (k !== y[row]) worst = Math.max(worst, outputs[start + k] - outputs[start + y[row]]);
    return {
      weights,
      outputs,
      worst,
      loss: this.loss.total(outputs, y) / y.length + this.penalty.value(weights),
    };
  }

  /** Halves a step until it lowers the loss. Nor may it throw an example far to the wrong side, where nothing curves. */
  *searchAlong(from: Point, step: Float64Array): Work<Point | null> {
    for (let length = 1; length > 1e-12; length /= 2) {
      const next = yield* this.pointAt(addScaled(from.weights.slice(), length, step));
      if (next.loss < from.loss && next.worst <= 2 * Math.max(0, from.worst) + 4) return next;
    }
    return null;
  }

  /** Solves H · step = −gradient: roughly at first, and ever more exactly as the `promise` of a lower loss shrinks. */
  *stepFrom({ weights, outputs, loss }: Point): Work<{ step: Float64Array; promise: number }> {
    const { examples, model } = this;
    const slopes = outputs.slice();
    this.loss.leaveSlopes(slopes, examples.y, allRows(examples.y.length), 1 / examples.y.length);
    const gradient = yield* this.sumOverRows(weights, (band, start) =>
      band.set(slopes.subarray(start, start + band.length)),
    );
    const probabilities = softmax(outputs, model.outputs);

    const step = new Float64Array(model.size);
    const residual = gradient.map((slope) => -slope);
    let direction = this.evenedOut(residual);
    let size = dot(residual, direction);
    const enough = size * Math.min(0.1, Math.sqrt(size / loss));
    let promise = 0;
    for (let count = 0; count < Math.min(250, 5 * model.size) && size > enough; count++) {
      const bent = yield* this.sumOverRows(direction, (band, start) => this.bend(band, probabilities, start));
      const length = size / dot(direction, bent);
      if (!(length > 0 && length < Infinity)) break;
      addScaled(step, length, direction);
      promise += length * size;
      const next = this.evenedOut(addScaled(residual, -length, bent));
      const before = size;
      size = dot(residual, next);
      direction = addScaled(next, size / before, direction);
    }
    return { step, promise };
  }

  /** Turns changes of the outputs into the changes that they make to the loss's slopes: p · (change − its mean under p). */
  private bend(changes: Float64Array, probabilities: Float64Array, offset: number): void {
    const [classes, count] = [this.model.outputs, this.examples.y.length];
    for (let start = 0; start < changes.length; start += classes) {
      let mean = 0;
      for (let k = start; k < start + classes; k++) mean += probabilities[offset + k] * changes[k];
      for (let k = start; k < start + classes; k++)
        changes[k] = (probabilities[offset + k] * (changes[k] - mean)) / count;
    }
  }

  /** A forward and a backward pass, with `toSlopes` between them and the penalty's gradient added. */
  private *sumOverRows(
    weights: Float64Array,
    toSlopes: (outputs: Float64Array, start: number) => void,
  ): Work<Float64Array> {
    const { model, examples, penalty } = this;
    const { x } = examples;
    const [sum, scratch] = [new Float64Array(model.size), new Float64Array(BAND * model.outputs)];
    const rowsPerSlice = BAND * Math.ceil(SLICE / BAND / model.size);
    for (const band = allRows(x.height); band.from < x.height; band.from = band.to) {
      if (band.from % rowsPerSlice === 0) yield 0;
      band.to = Math.min(x.height, band.from + BAND);
      const outputs = scratch.subarray(0, (band.to - band.from) * model.outputs);
      model.forward(x, band, weights, outputs);
      toSlopes(outputs, band.from * model.outputs);
      model.backward(x, band, weights, outputs, sum);
    }
    this.work += 2 * x.height * model.size;
    penalty.addGradient(weights, 1, sum);
    return sum;
  }

  /**
   * The preconditioner. Least squares undoes the features' scales and overlaps, class by class. A change that all classes
   * share moves no probability, so it is taken out, and each feature's weights add up to 0.
   */
  private evenedOut(vector: Float64Array): Float64Array {
    const { width } = this.examples.x;
    const evened = new Float64Array(vector.length);
    const shared = new Float64Array(width);
    for (let start = 0; start < vector.length; start += width) {
      const part = evened.subarray(start, start + width);
      this.solver.follow(part, vector.subarray(start, start + width));
      addScaled(shared, 1 / this.model.outputs, part);
    }
    return evened.map((value, j) => value - shared[j % width]);
  }
}
