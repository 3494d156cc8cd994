import { spectrumOf } from "../../math/decompose";
import { multiply, squareOf } from "../../math/matrix";
import { meanProduct } from "../../math/moments";
import { onceEach } from "../../math/once";
import { square } from "../../math/portable";
import { difference } from "../../math/vector";
import { timesMean } from "../objectives/objective";
import { longestRow, type Scales, scalesFrom } from "../scales";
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

/** What a task would be like with standardised features. */
interface Standardised {
  condition: number;
  scales: Scales;
}

export const ifStandardised = onceEach(standardise);

function standardise({ problem, moments: { train }, settings, penalty }: Task): Standardised {
  const { x } = problem.sets.train;
  const { intercept } = problem.settings;
  const ridge = settings.l2 / timesMean(settings.reduction, train.count);
  const centres = train.means.map((mean, j) => (intercept && j > 0 ? mean : 0));
  const factors = centres.map((_, j) => {
    const variance = meanProduct(train, j, j, true);
    return j < penalty.first ? 1 : variance > 0 ? 1 / Math.sqrt(variance) : 0;
  });
  const product = (i: number, j: number): number =>
    meanProduct(train, i, j, intercept && i + j > 0) * (factors[i] * factors[j]);
  const { values } = spectrumOf(
    squareOf(x.width, (i, j) => product(i, j) + (i === j && i >= penalty.first ? ridge : 0)),
  );
  return {
    condition: condition(values, values.filter((value) => value < 1e-13).length),
    scales: scalesFrom(problem, settings, {
      row: longestRow(x, centres, factors),
      column: Math.max(...Array.from({ length: x.width }, (_, j) => product(j, j))) || 1,
      curvature: 2 * (values[values.length - 1] - ridge),
    }),
  };
}

/** (1 − share) to the power `times`. It squares by way of the share, since 1 − share may round to 1. */
function leftAfter(share: number, times: number): number {
  let left = 1;
  for (let count = times, lost = share; count > 0; count = Math.floor(count / 2), lost *= 2 - lost)
    if (count % 2 === 1) left *= 1 - lost;
  return left;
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
  const offsets = multiply(spectrum.vectors, difference(weights, optimum.weights));
  const modes = spectrum.values.map((value, k) => {
    const curvature = Math.max(0, value);
    const pull = rate * curvature;
    return {
      excess: (curvature * square(offsets[k])) / 2,
      share: pull * (2 - pull),
    };
  });
  const isEnough = (epochs: number): boolean =>
    modes.reduce((sum, { excess, share }) => sum + excess * leftAfter(share, epochs), 0) <= gap;
  let high = 1;
  while (high < Number.MAX_SAFE_INTEGER / 2 && !isEnough(high)) high *= 2;
  if (!isEnough(high)) return Infinity;
  let low = high / 2;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}
