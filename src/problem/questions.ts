import { ticks } from "d3-array";
import { type Dataset, findColumn } from "../data/dataset";
import { extent, quantiles } from "../data/statistics";
import { labelsIn } from "./labels";
import { HOW_MUCH, type Question, WHICH_ONE, whether } from "./problem";

/** A round number near the middle, with values on both sides of it. */
function roundMiddle(values: Float64Array): number {
  const [low, middle, high] = quantiles(values, [0.1, 0.5, 0.9]);
  const [least, greatest] = extent(values);
  return ticks(low, high, 10).findLast((tick) => tick <= middle && tick < greatest) ?? least;
}

/** What can be asked of a column. Between two values, which one is the same as yes or no. */
export function questionsAbout({ table }: Dataset, target: string): Question[] {
  const column = findColumn(table.columns, target);
  if (!column) return [];
  const labels = labelsIn(column);
  const whichOne = labels.length > 2 && labels.every(Number.isInteger) ? [WHICH_ONE] : [];
  if (column.role === "category") return [...whichOne, ...column.levels.map(whether)];
  const above = roundMiddle(column.values);
  return Number.isFinite(above)
    ? [HOW_MUCH, ...whichOne, ...[{ above }, ...labels].map(whether)]
    : [HOW_MUCH];
}
