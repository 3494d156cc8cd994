import { firstInput } from "../../problem/problem";

/** Among a linear model's weights on its `inputs`, for however many outputs. An intercept does not count. */
export function countZeros(
  weights: Float64Array,
  inputs: number,
  settings: { intercept: boolean },
): { zeros: number; of: number } {
  const first = firstInput(settings);
  const penalised = weights.filter((_, j) => j % (first + inputs) >= first);
  return { zeros: penalised.filter((weight) => weight === 0).length, of: penalised.length };
}
