import type { Spectrum } from "../../../math/decompose";
import { multiply } from "../../../math/matrix";
import { square } from "../../../math/portable";

/** (1 − share) to the power `times`. It squares by way of the share, since 1 − share may round to 1. */
function leftAfter(share: number, times: number): number {
  let left = 1;
  for (let count = times, lost = share; count > 0; count = Math.floor(count / 2), lost *= 2 - lost)
    if (count % 2 === 1) left *= 1 - lost;
  return left;
}

/**
 * The epochs that batch gradient descent needs to come within `gap` of the lowest loss.
 * Along each eigenvector the distance shrinks by 1 − rate · λ an epoch. Infinity if it never gets there.
 */
export function epochsNeeded(
  spectrum: Spectrum,
  fromOptimum: Float64Array,
  rate: number,
  gap: number,
): number {
  const offsets = multiply(spectrum.vectors, fromOptimum);
  const modes = spectrum.values.map((value, k) => {
    const curvature = Math.max(0, value);
    const scaledRate = rate * curvature;
    return {
      excess: (curvature * square(offsets[k])) / 2,
      share: scaledRate * (2 - scaledRate),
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
