import { quickselect } from "d3-array";
import { bounds } from "./vector";

/** Interpolates between neighbours, as NumPy does. Reorders `values`. */
export function quantile(values: Float64Array, share: number): number {
  const position = share * (values.length - 1);
  const below = Math.floor(position);
  quickselect(values, below);
  if (position === below) return values[below];
  return values[below] + (position - below) * (bounds(values, below + 1)[0] - values[below]);
}

/** Pearson's, over the rows where both are known. */
export function correlation(a: Float64Array, b: Float64Array): number {
  // Welford's running sums.
  let [count, meanA, meanB, sumAA, sumBB, sumAB] = [0, 0, 0, 0, 0, 0];
  for (let row = 0; row < a.length; row++) {
    const stepA = a[row] - meanA;
    const stepB = b[row] - meanB;
    if (Number.isNaN(stepA + stepB)) continue;
    count++;
    meanA += stepA / count;
    meanB += stepB / count;
    sumAA += stepA * (a[row] - meanA);
    sumBB += stepB * (b[row] - meanB);
    sumAB += stepA * (b[row] - meanB);
  }
  return sumAB / Math.sqrt(sumAA * sumBB);
}
