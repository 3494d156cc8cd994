import { type Column, nameKey, type Table } from "../data/dataset";
import { InputError } from "../data/input-error";
import { allPresent, extent, isPresent } from "../data/statistics";
import { quoted } from "../data/wording";
import { listed } from "../math/format";
import { numericColumn, usableColumn } from "./features";
import type { Labels, Positive, ProblemSettings } from "./problem";

/** The column to predict. Only a yes-or-no question can be asked of text. */
export function targetColumn(
  table: Table,
  { target, positive }: Pick<ProblemSettings, "target" | "positive">,
): Column {
  if (positive === null || typeof positive === "object") return numericColumn(table, target);
  const column = usableColumn(table, target);
  if (column.values.includes(codeOf(column, positive))) return column;
  const choice = column.levels.length > 0 ? ` Its values are ${listed(column.levels.map(quoted))}.` : "";
  throw new InputError(`${quoted(column.name)} is never ${quoted(String(positive))}.${choice}`);
}

/** How a column holds a value: a number as itself, and a level by its position. */
function codeOf({ role, levels }: Column, value: string | number): number {
  if (role !== "category") return Number(value);
  const exact = levels.indexOf(String(value));
  return exact >= 0 ? exact : levels.map(nameKey).indexOf(nameKey(String(value)));
}

/** What the model learns from a column: its numbers, or 1 for yes and 0 for no. Missing stays missing. */
export function answersOf(column: Column, positive: Positive | null): Float64Array {
  if (positive === null) return column.values;
  const code = typeof positive === "object" ? null : codeOf(column, positive);
  const isYes = (value: number): boolean =>
    typeof positive === "object" ? value > positive.above : value === code;
  return column.values.map((value) => (isPresent(value) ? Number(isYes(value)) : NaN));
}

export function labelsOf(column: Column, positive: Positive | null): Labels | null {
  if (positive === null) return null;
  if (typeof positive === "object")
    return { no: `${positive.above} or below`, yes: `above ${positive.above}` };
  const code = codeOf(column, positive);
  const written = (value: number): string => column.levels[value] ?? String(value);
  const other = column.values.find((value) => isPresent(value) && value !== code);
  const hasOneRival =
    other !== undefined && allPresent(column.values, (value) => value === code || value === other);
  return { no: hasOneRival ? written(other) : `not ${written(code)}`, yes: written(code) };
}

/** Text, or only 0s and 1s, asks yes or no. Sorted last, "yes", "true" and "positive" all come after their opposites. */
export function usualPositive({ role, levels, values }: Column): Positive | null {
  if (role === "category") return levels[extent(values)[1]] ?? null;
  return allPresent(values, (value) => value === 0 || value === 1) && values.includes(0) && values.includes(1)
    ? 1
    : null;
}
