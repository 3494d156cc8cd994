import type { Column } from "../../data/dataset";
import { countWhere } from "../../data/statistics";
import { quoted } from "../../data/wording";
import { counted, formatCount, formatNumber, listed, sentences } from "../../math/format";
import { isFarOutside } from "../../math/outliers";
import { bounds } from "../../math/vector";
import type { Pipeline, PipelineColumn } from "../problem";
import { toHeld, toWritten } from "./logarithms";
import { hasGaps, MAX_CARRY } from "./readings";

/** A column's readings as the file has them, and as they go into the pipeline. */
export interface Filling {
  original: Column[];
  readings: Column[];
}

const MOST_NAMED = 5;

/** Counts what was filled, and the levels that training never saw, in some steps of the readings. */
export function fillNotes(
  { columns }: Pipeline,
  { original, readings }: Filling,
  steps: Int32Array,
  where: string,
  carriedFrom = `the last reading, at most ${MAX_CARRY} steps old`,
): string[] {
  const holesIn = (column: Column): number =>
    hasGaps(column) ? countWhere(steps, (at) => Number.isNaN(column.values[at])) : 0;
  const counts = columns.map(({ name, kind, levels }, k) => {
    const column = readings[k];
    const holes = holesIn(column);
    const carried = column === original[k] ? 0 : holesIn(original[k]) - holes;
    if (kind !== "category") return { name, carried, median: holes, ownLevel: 0, unseen: 0 };
    const isNew = column.levels.map((level) => !levels.includes(level));
    const novel = isNew.includes(true) ? countWhere(steps, (at) => isNew[column.values[at]] ?? false) : 0;
    const ownLevel = levels.includes(null) ? holes : 0;
    return { name, carried, median: 0, ownLevel, unseen: novel + holes - ownLevel };
  });

  function note(
    kind: "carried" | "median" | "ownLevel" | "unseen",
    words: (total: number) => string,
  ): string[] {
    const some = counts.filter((each) => each[kind] > 0).sort((a, b) => b[kind] - a[kind]);
    if (some.length === 0) return [];
    const total = some.reduce((sum, each) => sum + each[kind], 0);
    const parts = some
      .slice(0, MOST_NAMED)
      .map((each) => `${formatCount(each[kind])} in ${quoted(each.name)}`);
    if (some.length > MOST_NAMED)
      parts.push(`the rest in ${counted(some.length - MOST_NAMED, "more column")}`);
    return [`${words(total)}: ${listed(parts)}.`];
  }

  return [
    ...note("carried", (n) => `Filled ${counted(n, "missing reading")} in ${where} with ${carriedFrom}`),
    ...note("median", (n) => `Filled ${counted(n, "missing number")} in ${where} with the training median`),
    ...note("ownLevel", (n) => `Took ${counted(n, "missing value")} in ${where} as a level of its own`),
    ...note(
      "unseen",
      (n) => `Training never saw the level of ${counted(n, "value")} in ${where}, so it has no weight`,
    ),
  ];
}

/** Judged in the units that the model sees. */
function isFarReading(column: PipelineColumn, reading: number): boolean {
  if (column.kind !== "number" || !column.range) return false;
  return isFarOutside([toHeld(column, column.range[0]), toHeld(column, column.range[1])], reading);
}

/** Empty unless the reading is far outside the training range. */
export function farOutsideNote(column: PipelineColumn, reading: number): string {
  if (!column.range || !isFarReading(column, reading)) return "";
  const [value, low, high] = [toWritten(column, reading), ...column.range].map((each) => formatNumber(each));
  return `${column.name} is ${value}, far outside the training range of ${low} to ${high}.`;
}

/** Counts the test examples that have such a reading. */
export function farOutsideNotes(
  { columns }: Pipeline,
  original: Column[],
  lasts: Int32Array,
  lags: number,
): string[] {
  const far = [...columns.keys()].filter((k) =>
    bounds(original[k].values).some((end) => Number.isFinite(end) && isFarReading(columns[k], end)),
  );
  const isFarAt = (last: number, k: number): boolean =>
    original[k].values.subarray(last - lags + 1, last + 1).some((value) => isFarReading(columns[k], value));
  const count = countWhere(lasts, (last) => far.some((k) => isFarAt(last, k)));
  if (count === 0) return [];
  const names = far.filter((k) => lasts.some((last) => isFarAt(last, k))).map((k) => quoted(columns[k].name));
  const named = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "others"] : names;
  return [
    `Found values far outside the training range in ${counted(count, "test example")}, of ${listed(named)}. Those predictions may be far off.`,
  ];
}

/** Names what one example lacks, and the levels and sizes in it that training never saw. */
export function noteOnExample({ columns }: Pipeline, original: Column[], last: number, lags: number): string {
  const filled: string[] = [];
  const unseen: string[] = [];
  const far: string[] = [];
  for (const [k, { name, kind, levels }] of columns.entries()) {
    const window = original[k].values.subarray(last - lags + 1, last + 1);
    if (kind !== "category") {
      if (window.includes(NaN)) filled.push(name);
      far.push(Array.from(window, (value) => farOutsideNote(columns[k], value)).findLast(Boolean) ?? "");
      continue;
    }
    for (const code of new Set(window)) {
      const level = original[k].levels[code] ?? null;
      if (!levels.includes(level)) unseen.push(level === null ? `${name} missing` : `${name} = ${level}`);
    }
  }
  return sentences([
    ...far.filter(Boolean).slice(0, MOST_NAMED),
    filled.length > 0 && `Filled ${listed(filled)}.`,
    unseen.length > 0 && `Never saw ${listed(unseen)}.`,
  ]);
}
