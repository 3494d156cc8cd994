import { allRows, type Matrix, type Rows, rowOf, squareOf, zeros } from "../math/matrix";
import { meanProduct, pool } from "../math/moments";
import { onceEach } from "../math/once";
import { indices } from "../math/vector";
import { type Examples, firstInput } from "../problem/problem";
import { BAND, type Model } from "../training/models/model";
import type { Task } from "../training/task";
import type { Program, TrainingData } from "./program";

/** A column becomes (column − centre) · factor. */
export type Rescaling = [centre: number, factor: number];

/** The program on rescaled features. `scaleOf` is given each feature's column of the design matrix. */
export function rescaled(program: Program, scaleOf: (j: number) => Rescaling): Program {
  const { task, data, model } = program;
  const { count, means, covariance } = data.moments;
  const first = firstInput(task.problem.settings);
  const scales = Array.from(
    means,
    (_, j): Rescaling => (j < first || j === means.length - 1 ? [0, 1] : scaleOf(j)),
  );
  const [centres, factors] = [0, 1].map((k) => Float64Array.from(scales, (scale) => scale[k]));
  const moments = {
    count,
    means: means.map((mean, j) => (mean - centres[j]) * factors[j]),
    covariance: squareOf(
      covariance.width,
      (i, j) => meanProduct(data.moments, i, j, true) * factors[i] * factors[j],
    ),
  };
  return { ...program, data: { ...data, moments }, model: seeingRescaled(model, centres, factors) };
}

/** Up to this many cells, every slip can have a design matrix of its own. */
const MOST_COPIED = 1_000_000;

/** It rescales a small matrix once, and a large one a band of rows at a time. */
function seeingRescaled(model: Model, centres: Float64Array, factors: Float64Array): Model {
  const rescale = ({ data, width }: Matrix, { order, from, to }: Rows, into: Matrix): Matrix => {
    for (let k = 0; k < to - from; k++) {
      const start = order[from + k] * width;
      for (let j = 0; j < width; j++) into.data[k * width + j] = (data[start + j] - centres[j]) * factors[j];
    }
    return into;
  };
  const copyOf = onceEach((x: Matrix) => rescale(x, allRows(x.height), zeros(x.height, x.width)));
  const band = zeros(BAND, centres.length - 1);
  const inBand = allRows(BAND);
  let seen: [Matrix, Rows];
  return {
    ...model,
    forward(x, rows, weights, outputs) {
      inBand.to = rows.to - rows.from;
      seen = x.data.length <= MOST_COPIED ? [copyOf(x), rows] : [rescale(x, rows, band), inBand];
      model.forward(seen[0], seen[1], weights, outputs);
    },
    backward: (_x, _rows, weights, slopes, gradient) =>
      model.backward(seen[0], seen[1], weights, slopes, gradient),
  };
}

const inverse = (spread: number): number => (spread > 0 ? 1 / spread : 0);

/** To a mean of 0 and a deviation of 1 over some data. As in the pipeline, only an intercept allows centring. */
export const standardOn =
  ({ moments }: TrainingData, { problem }: Task) =>
  (j: number): Rescaling => [
    problem.settings.intercept ? moments.means[j] : 0,
    inverse(Math.sqrt(meanProduct(moments, j, j, true))),
  ];

/** To run from 0 to 1. */
export function minMaxOf({ data, width }: Matrix): (j: number) => Rescaling {
  const [lows, highs] = [Infinity, -Infinity].map((end) => new Float64Array(width).fill(end));
  for (let start = 0; start < data.length; start += width) {
    for (let j = 0; j < width; j++) {
      if (data[start + j] < lows[j]) lows[j] = data[start + j];
      if (data[start + j] > highs[j]) highs[j] = data[start + j];
    }
  }
  return (j) => [lows[j], inverse(highs[j] - lows[j])];
}

export function validationOf({ problem, moments }: Task): TrainingData | undefined {
  const examples = problem.sets.validation;
  return examples && moments.validation && { examples, moments: moments.validation };
}

/** The training and validation examples together. Their matrix is built only if its rows are needed. */
export function withValidation({ examples, moments }: TrainingData, validation: TrainingData): TrainingData {
  const sets = [examples, validation.examples];
  const places = sets.flatMap((set) => Array.from(indices(set.y.length), (k) => ({ set, k })));
  places.sort((a, b) => a.set.rows[a.k] - b.set.rows[b.k]);
  const matrixOf = onceEach(({ x: { width } }: Examples) => {
    const x = zeros(places.length, width);
    for (const [row, { set, k }] of places.entries()) x.data.set(rowOf(set.x, k), row * width);
    return x;
  });
  return {
    moments: pool([moments, validation.moments]),
    examples: {
      ...examples,
      get x() {
        return matrixOf(examples);
      },
      y: Float64Array.from(places, ({ set, k }) => set.y[k]),
    },
  };
}

/** The same features, with one answer for every example. */
export function withTarget({ examples, moments }: TrainingData, answer: number): TrainingData {
  const last = examples.x.width;
  return {
    examples: { ...examples, y: examples.y.map(() => answer) },
    moments: {
      count: moments.count,
      means: moments.means.with(last, answer),
      covariance: squareOf(last + 1, (i, j) =>
        i === last || j === last ? 0 : meanProduct(moments, i, j, true),
      ),
    },
  };
}
