import { answerOf } from "../../data/cells/answers";
import { type Column, nameKey, type Table } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { MAX_LEVELS } from "../../data/limits";
import { allPresent, countWhere, isPresent } from "../../data/statistics";
import { quoted } from "../../data/wording";
import { counted, listed } from "../../math/format";
import { onceEach } from "../../math/once";
import type { Labels, ProblemSettings, Question } from "../problem";
import { numericColumn, usableColumn } from "./features";
import { toHeld, toWritten } from "./logarithms";

/** A stray level has fewer rows than this, and under this share of them. */
const STRAY = { rows: 5, share: 0.01 };

/** A column's different values as it holds them, in order, without strays. */
export const classesIn = onceEach(({ values }: Column): number[] => {
  const counts = new Map<number, number>();
  for (const value of values) if (isPresent(value)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const fewest = Math.min(STRAY.rows, STRAY.share * countWhere(values, isPresent));
  const present = [...counts.keys()].sort((a, b) => a - b);
  const usual = present.filter((value) => (counts.get(value) ?? 0) >= fewest);
  // The rare one of two answers is what the user is looking for, and among very many values none is a stray.
  return usual.length > 1 && present.length <= 2 * MAX_LEVELS ? usual : present;
});

function classColumn(table: Table, target: string): Column {
  const column = usableColumn(table, target);
  const { length } = classesIn(column);
  if (length >= 2 && length <= MAX_LEVELS) return column;
  throw new InputError(
    `“Which one?” takes from 2 to ${MAX_LEVELS} classes, but ${quoted(column.name)} has ${counted(length, "different value")}.`,
  );
}

/** The column to predict. “How much?” and “Is it above…” cannot be asked of text. */
export function targetColumn(
  table: Table,
  { target, positive, classes }: Question & Pick<ProblemSettings, "target">,
): Column {
  if (classes) return classColumn(table, target);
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

/**
 * What the model learns from a column: its numbers, 1 for yes and 0 for no, or each value's place among the classes of
 * the training table's `target`. Missing stays missing.
 */
export function answersOf(column: Column, { positive, classes }: Question, target: Column): Float64Array {
  if (classes) {
    const places = new Map(classesIn(target).map((value, place) => [value, place]));
    return column.values.map((value) => places.get(value) ?? NaN);
  }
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

export function labelsOf(column: Column, { positive, classes }: Question): Labels | null {
  const written = (value: number): string => writtenAs(column, value);
  if (classes) return { names: classesIn(column).map(written), outputs: classesIn(column).length };
  if (positive === null) return null;
  if (typeof positive === "object")
    return { names: [`${positive.above} or below`, `above ${positive.above}`], outputs: 1 };
  const code = codeOf(column, positive);
  const other = column.values.find((value) => isPresent(value) && value !== code);
  const hasOneRival =
    other !== undefined && allPresent(column.values, (value) => value === code || value === other);
  return { names: [hasOneRival ? written(other) : `not ${written(code)}`, written(code)], outputs: 1 };
}
