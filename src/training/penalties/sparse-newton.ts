import { range, sort } from "d3-array";
import { allocate } from "../../math/heap";
import { allRows, type Matrix } from "../../math/matrix";
import { addProduct, transposed, viewOf } from "../../math/product";
import { addScaled, difference, dot, pick } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import { BAND, type Model } from "../models/model";
import { type Objective, type Penalised, Penalty, timesMean } from "../objectives/objective";
import type { Prepared } from "../task";
import { ActiveSet } from "./active-set";

/** A linear model with a log loss. Its weights are listed output by output. */
export interface Classifier {
  model: Model;
  /** The objective without L1. */
  smooth: Objective;
  /** For each of some rows' outputs. */
  probabilities(outputs: Float64Array): Float64Array;
  start: Float64Array;
}

const MAX_STEPS = 200;
/** It ends with the step that promises less than this share of the loss. */
const SETTLED = 1e-13;
/** A step may take in so many weights, or half as many as it has. */
const NEWCOMERS = 50;

/**
 * The minimiser of a log loss with L1, by Newton's method: each step goes to the bottom of the quadratic that fits
 * there, plus the penalty. Only weights that are not 0, or are the keenest to leave it, take part.
 */
export function* sparseNewton(
  prepared: Prepared,
  settings: Penalised,
  classifier: Classifier,
): Work<Float64Array> {
  const { model, smooth, start } = classifier;
  const lasso = new Penalty(0, model.penalised, settings.l1);
  const thresholds = new Float64Array(model.size);
  for (const [from, to] of model.penalised) thresholds.fill(settings.l1, from, to);
  const centring = centringOf(prepared, model.size);
  const gradient = new Float64Array(model.size);
  let weights = start;

  for (let count = 0; count < MAX_STEPS; count++) {
    const at = (part: number): number => (count + part) / (count + part + 8);
    const loss = smooth.evaluate(weights, gradient) + lasso.value(weights);
    const slopes = centring.slopesOf(gradient);
    const working = workingSet(weights, slopes, thresholds);
    const { data, width } = yield* asPart(
      hessianOn(working, weights, prepared, settings, classifier),
      at(0),
      at(0.5),
    );
    const set = new ActiveSet(
      width,
      (i, j) => data[i * width + j] + (i === j && thresholds[working[j]] > 0 ? 2 * settings.l2 : 0),
    );
    const bottom = set.minimise(pick(weights, working), pick(slopes, working), pick(thresholds, working));
    const goal = weights.slice();
    for (const [k, weight] of (yield* asPart(bottom, at(0.5), at(1))).entries()) goal[working[k]] = weight;
    centring.mendBiases(goal, weights);

    const step = difference(goal, weights);
    const promise = lasso.value(weights) - lasso.value(goal) - dot(gradient, step);
    if (Math.abs(promise) <= SETTLED * loss) return goal;
    let next: Float64Array = goal;
    for (
      let length = 1;
      !(smooth.evaluate(next) + lasso.value(next) <= loss * (1 + SETTLED) - (length * promise) / 100);
    ) {
      length /= 2;
      if (length < 1e-15) return weights;
      next = addScaled(weights.slice(), length, step);
      yield at(1);
    }
    weights = next;
  }
  return weights;
}

/** In rising order. */
function workingSet(weights: Float64Array, slopes: Float64Array, thresholds: Float64Array): number[] {
  const all = range(weights.length);
  const kept = all.filter((j) => weights[j] !== 0 || thresholds[j] === 0);
  const keen = all.filter(
    (j) => weights[j] === 0 && thresholds[j] > 0 && Math.abs(slopes[j]) > thresholds[j],
  );
  const keenest = sort(keen, (j) => -Math.abs(slopes[j])).slice(0, Math.max(NEWCOMERS, kept.length / 2));
  return sort([...kept, ...keenest]);
}

/** What is taken from each column, so that a large mean cannot round its spread away. The biases make up for it. */
const centresOf = ({ problem, moments }: Prepared): Float64Array =>
  moments.train.means.slice(0, -1).map((mean, j) => (problem.settings.intercept && j > 0 ? mean : 0));

function centringOf(prepared: Prepared, size: number) {
  const centres = centresOf(prepared);
  const width = centres.length;
  return {
    slopesOf: (gradient: Float64Array): Float64Array =>
      gradient.map((slope, j) => slope - centres[j % width] * gradient[j - (j % width)]),
    mendBiases(after: Float64Array, before: Float64Array): void {
      const moved = difference(after, before);
      for (let bias = 0; bias < size; bias += width) after[bias] -= dot(centres, moved.subarray(bias));
    },
  };
}

/**
 * The lower triangle of the loss's second derivatives among some weights. Between a weight of output c and one of
 * output d, each row adds the product of their columns, times p(c) · ([c = d] − p(d)).
 */
function* hessianOn(
  working: number[],
  weights: Float64Array,
  prepared: Prepared,
  { reduction }: Penalised,
  { model, probabilities }: Classifier,
): Work<Matrix> {
  const { x } = prepared.problem.sets.train;
  const centres = centresOf(prepared);
  const [size, outputs] = [working.length, model.size / x.width];
  const share = timesMean(reduction, x.height) / x.height;
  const columnOf = Int32Array.from(working, (j) => j % x.width);
  const firsts = range(outputs + 1).map((c) => working.filter((j) => j < c * x.width).length);
  // In one array, and so in one heap.
  const all = allocate((2 * BAND + size) * size);
  const [plain, weighted, sums] = [all, all.subarray(BAND * size), all.subarray(2 * BAND * size)];
  const scratch = new Float64Array(BAND * outputs);
  for (const band = allRows(x.height); band.from < x.height; band.from = band.to) {
    band.to = Math.min(x.height, band.from + BAND);
    const count = band.to - band.from;
    model.forward(x, band, weights, scratch);
    const p = probabilities(scratch.subarray(0, count * outputs));
    for (let row = 0; row < count; row++)
      for (let k = 0, from = (band.from + row) * x.width; k < size; k++)
        plain[row * size + k] = x.data[from + columnOf[k]] - centres[columnOf[k]];
    for (let c = 0; c < outputs; c++) {
      const [from, to] = [firsts[c], firsts[c + 1]];
      if (from === to) continue;
      for (let row = 0; row < count; row++)
        for (let d = 0; d <= c; d++) {
          const curve = share * p[row * outputs + c] * (Number(c === d) - p[row * outputs + d]);
          for (let at = row * size + firsts[d], end = row * size + firsts[d + 1]; at < end; at++)
            weighted[at] = curve * plain[at];
        }
      const own = transposed(viewOf(plain, count, to - from, from, size));
      addProduct(
        own,
        viewOf(weighted, count, to, 0, size),
        viewOf(sums, to - from, to, from * size, size),
        from,
      );
    }
    if (size > 50 || band.from % (16 * BAND) === 0) yield band.to / x.height;
  }
  return { height: size, width: size, data: sums };
}
