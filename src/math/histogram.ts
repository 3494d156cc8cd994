import { bounds } from "./vector";

export interface Histogram {
  low: number;
  high: number;
  counts: number[];
}

/** Equal bins over the finite values. */
export function histogramOf(values: ArrayLike<number>, bins: number): Histogram {
  const [low, high] = bounds(values);
  const counts = new Array<number>(bins).fill(0);
  if (low > high) return { low: 0, high: 1, counts };
  const perUnit = bins / (high - low || 1);
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) counts[Math.min(bins - 1, Math.floor((values[i] - low) * perUnit))]++;
  }
  return { low, high, counts };
}
