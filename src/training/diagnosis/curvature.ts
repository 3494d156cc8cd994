import { spectrumOf } from "../../math/decompose";
import { squareOf } from "../../math/matrix";
import { meanProduct } from "../../math/moments";
import { difference, dot } from "../../math/vector";
import { timesMean } from "../objectives/objective";
import type { Task } from "../task";

/** Beyond this, rounding hides the smallest eigenvalue. */
export const MAX_CONDITION = 1e15;

/** The steepest curvature over the gentlest, leaving out directions that are exactly flat. */
function condition(eigenvalues: number[], flat: number): number {
  const largest = eigenvalues[eigenvalues.length - 1];
  const smallest = eigenvalues[Math.min(flat, eigenvalues.length - 1)];
  return smallest * MAX_CONDITION > largest ? largest / smallest : MAX_CONDITION;
}

export const conditionNumber = ({ spectrum, optimum }: Task): number =>
  condition(spectrum.values, optimum.nullity);

const standardised = new WeakMap<Task, number>();

/** What the condition number would be with standardised features. */
export function standardisedCondition(task: Task): number {
  const known = standardised.get(task);
  if (known) return known;
  const { problem, moments, settings, penalty, hessian } = task;
  const ridge = settings.l2 / timesMean(settings.reduction, moments.train.count);
  const factors = Array.from({ length: hessian.width }, (_, j) => {
    const variance = meanProduct(moments.train, j, j, true);
    return variance > 0 ? 1 / Math.sqrt(variance) : 0;
  });
  const { values } = spectrumOf(
    squareOf(hessian.width, (i, j) => {
      const product =
        meanProduct(moments.train, i, j, problem.settings.intercept) * (factors[i] * factors[j]);
      return i !== j ? product : i < penalty.first ? 1 : product + ridge;
    }),
  );
  const result = condition(values, values.filter((value) => value < 1e-13).length);
  standardised.set(task, result);
  return result;
}

/**
 * The epochs that batch gradient descent needs, from `weights`, to come within `gap` of the lowest loss.
 * Along each eigenvector the distance shrinks by 1 − rate · λ an epoch. Infinity if it never gets there.
 */
export function epochsNeeded(
  { spectrum, optimum }: Task,
  weights: Float64Array,
  rate: number,
  gap: number,
): number {
  const offset = difference(weights, optimum.weights);
  const modes = spectrum.values.map((value, k) => {
    const curvature = Math.max(0, value);
    const pull = rate * curvature;
    return {
      excess: (curvature * dot(spectrum.vectors[k], offset) ** 2) / 2,
      logShrink: 2 * (pull < 1 ? Math.log1p(-pull) : Math.log(pull - 1)),
    };
  });
  const isEnough = (epochs: number): boolean =>
    modes.reduce((sum, { excess, logShrink }) => sum + excess * Math.exp(logShrink * epochs), 0) <= gap;
  let high = 1;
  while (high < 2 ** 52 && !isEnough(high)) high *= 2;
  if (!isEnough(high)) return Infinity;
  let low = high / 2;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}
