import { answerOf } from "../data/cells/answers";
import { type Column, nameKey, type Table } from "../data/dataset";
import { InputError } from "../data/input-error";
import { allPresent, isPresent } from "../data/statistics";
import { quoted } from "../data/wording";
import { listed } from "../math/format";
import { numericColumn, usableColumn } from "./features";
import { toHeld, toWritten } from "./logarithms";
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

/** How a column holds a value: a number as itself, and a level by its position. "Yes" is the level "true" or the number 1. */
export function codeOf(column: Column, value: string | number): number {
  const text = String(value);
  if (column.role !== "category") return toHeld(column, answerOf(text) ?? Number(text));
  const spellings = [(level: string) => level, nameKey, (level: string) => answerOf(level) ?? Number(level)];
  const places = spellings.map((spelt) => column.levels.findIndex((level) => spelt(level) === spelt(text)));
  return places.find((place) => place >= 0) ?? -1;
}

/** The reverse. */
export const writtenAs = (column: Column, code: number): string =>
  column.levels[code] ?? String(toWritten(column, code));

/** What the model learns from a column: its numbers, or 1 for yes and 0 for no. Missing stays missing. */
export function answersOf(column: Column, positive: Positive | null): Float64Array {
  if (positive === null) return column.values;
  const isThreshold = typeof positive === "object";
  // Every logarithm is above a negative threshold.
  const code = isThreshold
    ? positive.above < 0
      ? positive.above
      : toHeld(column, positive.above)
    : codeOf(column, positive);
  const isYes = (value: number): boolean => (isThreshold ? value > code : value === code);
  return column.values.map((value) => (isPresent(value) ? Number(isYes(value)) : NaN));
}

export function labelsOf(column: Column, positive: Positive | null): Labels | null {
  if (positive === null) return null;
  if (typeof positive === "object")
    return { no: `${positive.above} or below`, yes: `above ${positive.above}` };
  const code = codeOf(column, positive);
  const written = (value: number): string => writtenAs(column, value);
  const other = column.values.find((value) => isPresent(value) && value !== code);
  const hasOneRival =
    other !== undefined && allPresent(column.values, (value) => value === code || value === other);
  return { no: hasOneRival ? written(other) : `not ${written(code)}`, yes: written(code) };
}
