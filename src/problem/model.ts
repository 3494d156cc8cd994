import { type BySet, type Examples, type Input, mapSets, type Problem, type SetName } from "./problem";

/** How many numbers a model gives for each example. Lists of them hold each example's side by side. */
export const outputsFor = ({ labels }: Pick<Problem, "labels">): number => labels?.outputs ?? 1;

/** The labels of "which one". Other questions have none. */
export const classesOf = ({ labels }: Pick<Problem, "labels">): string[] | undefined =>
  labels && labels.outputs > 1 ? labels.names : undefined;

/** How many examples have each of `count` labels. */
export function countLabels(answers: ArrayLike<number>, count: number): number[] {
  const counts = new Array<number>(count).fill(0);
  for (let k = 0; k < answers.length; k++) if (answers[k] >= 0) counts[answers[k]]++;
  return counts;
}

/** output = intercept + Σ weights[j] · input j, in the file's own units. */
export interface Equation {
  intercept: number;
  weights: number[];
}

/** Undoes the scaling. `trained` starts with the intercept, if there is one. */
export function inOriginalUnits(trained: Float64Array, inputs: Input[]): Equation {
  const first = trained.length - inputs.length;
  const weights = inputs.map(({ factor }, j) => (factor === 0 ? 0 : trained[first + j] * factor));
  const shift = inputs.reduce((sum, { centre }, j) => sum + centre * weights[j], 0);
  return { intercept: first ? trained[0] - shift : 0, weights };
}

/** A linear model's equation for each of its outputs. */
export function equationsOf(trained: Float64Array, inputs: Input[], outputs: number): Equation[] {
  const width = trained.length / outputs;
  return Array.from({ length: outputs }, (_, k) =>
    inOriginalUnits(trained.subarray(k * width, (k + 1) * width), inputs),
  );
}

export function predictOne({ intercept, weights }: Equation, values: number[]): number {
  return weights.reduce((sum, weight, j) => sum + weight * values[j], intercept);
}

export interface QuantityScores {
  rmse: number;
  mae: number;
  /** Null when the actual values do not vary. */
  r2: number | null;
}

/** A quantity's, or those of labels. There the naive guess is never in doubt, so it has no log loss. */
export type Scores = Partial<QuantityScores & { rmsle: number; logLoss: number; accuracy: number }>;

/** Scores predictions against the actual values that are known; null if none is. */
export function score(predicted: Float64Array, actual: Float64Array): QuantityScores | null {
  // Measured from the first answer, answers that never vary have a spread of exactly zero.
  const first = actual.find((value) => !Number.isNaN(value));
  if (first === undefined) return null;
  let count = 0;
  let total = 0;
  let squares = 0;
  let sizes = 0;
  for (let k = 0; k < actual.length; k++) {
    if (Number.isNaN(actual[k])) continue;
    const error = predicted[k] - actual[k];
    count++;
    total += actual[k] - first;
    squares += error * error;
    sizes += Math.abs(error);
  }
  let spread = 0;
  for (let k = 0; k < actual.length; k++) {
    const deviation = actual[k] - first - total / count;
    if (!Number.isNaN(deviation)) spread += deviation * deviation;
  }
  return {
    rmse: Math.sqrt(squares / count),
    mae: sizes / count,
    r2: spread > 0 ? 1 - squares / spread : null,
  };
}

export type SetScores = BySet<Scores | null>;

export const scoreNaive = ({ sets }: Problem): SetScores => mapSets(sets, ({ naive, y }) => score(naive, y));

/** The set that a model is judged on: one that it was not trained on, where there is one with answers. */
export function judgedSet({ sets }: Problem): [SetName, Examples] {
  if (sets.validation) return ["validation", sets.validation];
  return sets.test?.y.some(Number.isFinite) && !sets.test.isOffHorizon
    ? ["test", sets.test]
    : ["train", sets.train];
}
