import type { Matrix } from "../math/matrix";
import { equationsOf } from "../problem/model";
import type { Labels } from "../problem/problem";
import { descriptorOf } from "../training/models/descriptor";
import { type Future, withFuture } from "../training/outlook/future-rows";
import { type Predictor, predict } from "../training/predict";
import { chosenOf } from "../training/targets/outcomes";

/** A line's in the file's units, class by class with the bias first if there are several. A network's as trained. */
export function describeWeights({ problem, model }: Predictor, weights: Float64Array): object {
  if (!descriptorOf(model.settings).isLinear) return { weights: Array.from(weights) };
  const equations = equationsOf(weights, problem.inputs, model.outputs);
  const hasBias = problem.settings.intercept;
  return model.outputs === 1
    ? equations[0]
    : { weights: equations.flatMap((each) => (hasBias ? [each.intercept, ...each.weights] : each.weights)) };
}

const labelsFor = (probabilities: Float64Array, { names, outputs }: Labels): (string | null)[] =>
  Array.from(chosenOf(probabilities, outputs), (answer) => names[answer] ?? null);

/** Values, probabilities of yes, or labels. */
export function describePredictions(
  predictor: Predictor,
  x: Matrix,
  weights: Float64Array,
  future: Future,
): unknown[] {
  const predicted = withFuture(predict(predictor, x, weights), future);
  const { labels } = predictor.problem;
  return labels && labels.outputs > 1 ? labelsFor(predicted, labels) : Array.from(predicted);
}

export const describeChances = (probabilities: Float64Array, labels: Labels): object =>
  labels.outputs > 1
    ? { label: labelsFor(probabilities, labels)[0], probabilities: Array.from(probabilities) }
    : { probability: probabilities[0] };
