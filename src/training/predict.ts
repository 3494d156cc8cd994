import { allRows, type Matrix } from "../math/matrix";
import { finish, SLICE, type Work } from "../math/work";
import type { SetScores } from "../problem/model";
import { mapSets, type Problem } from "../problem/problem";
import { BAND, type Model } from "./models/model";
import type { Target } from "./targets/target";

/** The probability from which the answer is yes, unless the user sets another. */
export const USUAL_THRESHOLD = 0.5;

/** What gives weights their meaning: a task, or its reference. */
export interface Predictor {
  problem: Problem;
  model: Model;
  target: Target;
}

export function* outputsInSlices(model: Model, x: Matrix, weights: Float64Array): Work<Float64Array> {
  const outputs = new Float64Array(x.height * model.outputs);
  const rowsPerSlice = BAND * Math.ceil(SLICE / 4 / BAND / model.size);
  for (const band = allRows(x.height); band.from < x.height; band.from = band.to) {
    if (band.from > 0 && band.from % rowsPerSlice === 0) yield band.from / x.height;
    band.to = Math.min(x.height, band.from + BAND);
    model.forward(x, band, weights, outputs.subarray(band.from * model.outputs));
  }
  return outputs;
}

/** The model's outputs for each row of a design matrix. */
export const outputsOf = (model: Model, x: Matrix, weights: Float64Array): Float64Array =>
  finish(outputsInSlices(model, x, weights));

/** For each row of a design matrix: the value, the probability of yes, or that of each class. */
export const predict = ({ model, target }: Predictor, x: Matrix, weights: Float64Array): Float64Array =>
  target.predictions(outputsOf(model, x, weights));

export const scoresOf = (
  { problem, model, target }: Predictor,
  weights: Float64Array,
  threshold?: number,
): SetScores => mapSets(problem.sets, ({ x, y }) => target.score(outputsOf(model, x, weights), y, threshold));
