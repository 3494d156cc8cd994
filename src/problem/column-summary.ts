import { quickselect } from "d3-array";
import type { Column } from "../data/dataset";
import { presentValues } from "../data/statistics";
import { type Histogram, histogramOf } from "../math/histogram";
import { bounds, mean, meanSquare } from "../math/vector";

export interface ColumnSummary {
  name: string;
  count: number;
  missing: number;
  /** How many different values a text column or a category has; `hasMore` if counting stopped there. */
  distinct: { count: number; hasMore: boolean } | null;
  /** Null for a column without numbers. */
  figures: {
    mean: number;
    /** The sample standard deviation, as a spreadsheet's STDEV gives. */
    deviation: number;
    /** Minimum, the three quartiles, maximum. */
    quartiles: number[];
    /** Pearson's, with the target; NaN if either is constant. */
    correlation: number;
  } | null;
  histogram: Histogram | null;
}

const BINS = 20;

export function summariseColumn(column: Column, target?: Column): ColumnSummary {
  const { name, role, values, levels } = column;
  if (column.counts) {
    const { present, missing, distinct, hasMore } = column.counts;
    return {
      name,
      count: present,
      missing,
      distinct: { count: distinct, hasMore },
      figures: null,
      histogram: null,
    };
  }
  const known = presentValues(values);
  const distinct = role === "category" ? { count: levels.length, hasMore: false } : null;
  const counts = { name, count: known.length, missing: values.length - known.length, distinct };
  if (known.length === 0) return { ...counts, figures: null, histogram: null };
  if (role === "category") return { ...counts, figures: null, histogram: histogramOf(known, levels.length) };
  const average = mean(known);
  const variance = (meanSquare(known.map((value) => value - average)) * known.length) / (known.length - 1);
  const figures = {
    mean: average,
    deviation: Math.sqrt(variance),
    quartiles: [0, 0.25, 0.5, 0.75, 1].map((share) => quantile(known, share)),
    correlation: target ? correlation(values, target.values) : NaN,
  };
  return { ...counts, figures, histogram: histogramOf(known, BINS) };
}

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
