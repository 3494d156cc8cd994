import type { Equation } from "../../problem/model";

const [FEWEST, MOST] = [5, 17];

/**
 * How many digits an equation needs for its result to keep about five. Large terms that cancel, as a cubic's do,
 * lose a digit for each factor of ten by which they pass the result. `sizes` are those of the inputs.
 */
export function equationDigits(
  { intercept, weights }: Equation,
  sizes: number[],
  resultSize: number,
): number {
  const largest = Math.max(Math.abs(intercept), ...weights.map((weight, j) => Math.abs(weight) * sizes[j]));
  const lost = Math.round(Math.log10(largest / resultSize));
  return lost > 0 ? Math.min(MOST, FEWEST + lost) : FEWEST;
}
