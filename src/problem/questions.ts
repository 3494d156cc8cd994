import { ticks } from "d3-array";
import { type Dataset, findColumn } from "../data/dataset";
import { extent, quantiles } from "../data/statistics";
import { fewValues } from "./labels";
import type { Positive } from "./problem";

/** A round number near the middle, with values on both sides of it. */
function roundMiddle(values: Float64Array): number {
  const [low, middle, high] = quantiles(values, [0.1, 0.5, 0.9]);
  const [least, greatest] = extent(values);
  return ticks(low, high, 10).findLast((tick) => tick <= middle && tick < greatest) ?? least;
}

/** What can be asked of a column, each as what would count as yes. Null asks for its value. */
export function questionsAbout({ table }: Dataset, target: string): (Positive | null)[] {
  const column = findColumn(table.columns, target);
  if (!column || column.role === "category") return column?.levels ?? [];
  const above = roundMiddle(column.values);
  return Number.isFinite(above) ? [null, { above }, ...fewValues(column.values)] : [null];
}
