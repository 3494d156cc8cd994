import type { Column } from "../../data/dataset";
import { presentValues } from "../../data/statistics";
import { type Histogram, histogramOf } from "../../math/histogram";
import { correlation, quantile } from "../../math/statistics";
import { mean, meanSquare } from "../../math/vector";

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
