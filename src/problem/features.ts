import { type Clock, type Column, findColumn, nameKey, type Table } from "../data/dataset";
import { InputError } from "../data/input-error";
import { MAX_LEVELS } from "../data/limits";
import type { Derived, ProblemSettings } from "./problem";

/** A number computed from one column of the file, row by row. */
export interface Feature {
  name: string;
  source: Column;
  /** Absent when the column is used as it is. */
  transform?: (value: number) => number;
  /** Taken at the window's last step only: earlier steps would repeat the same information. */
  once?: boolean;
}

const DAY = 86_400_000;

function usableColumn(table: Table, name: string): Column {
  const column = findColumn(table.columns, name);
  if (!column) {
    const names = table.columns.slice(0, 30).map((each) => `“${each.name}”`);
    throw new InputError(`There is no column “${name}”. The columns are ${names.join(", ")}.`);
  }
  if (column.role === "empty") throw new InputError(`The column “${column.name}” has no values.`);
  if (column.role === "text") {
    throw new InputError(
      `The column “${column.name}” holds dates or text, not numbers or up to ${MAX_LEVELS} categories.`,
    );
  }
  return column;
}

export function numericColumn(table: Table, name: string): Column {
  const column = usableColumn(table, name);
  if (column.role === "category") {
    throw new InputError(
      `The column “${column.name}” holds text such as “${column.levels[0]}”, not numbers.`,
    );
  }
  return column;
}

export function featuresOf(table: Table, settings: ProblemSettings): Feature[] {
  const features = [
    ...settings.features.flatMap((name) => encode(usableColumn(table, name), settings.intercept)),
    ...settings.derived.flatMap((derived) => derive(table, derived)),
  ];
  if (features.length === 0) throw new InputError("Choose at least one feature.");
  if (
    !settings.forecast &&
    features.some(({ source }) => nameKey(source.name) === nameKey(settings.target))
  ) {
    throw new InputError(`“${settings.target}” is the target, so it can be a feature only in a forecast.`);
  }
  return features;
}

/** One-hot encodes a category. The intercept stands for its first level, or the columns would be collinear. */
function encode(source: Column, intercept: boolean): Feature[] {
  if (source.role !== "category") return [{ name: source.name, source }];
  const levels = source.levels.map((level, index) => ({
    name: `${source.name} = ${level}`,
    source,
    transform: (value: number) => Number(value === index),
  }));
  return levels.slice(Number(intercept));
}

function derive(table: Table, derived: Derived): Feature[] {
  if (derived.kind === "hour")
    return onCircle(hourOfDay(table.clock), 24).map((each) => ({ ...each, once: true }));
  const source = numericColumn(table, derived.column);
  if (derived.kind === "angle") return onCircle(source, 360);
  return [{ name: `${source.name}²`, source, transform: (value) => value * value }];
}

/** Sine and cosine, so that the end of the period lies next to its start. */
function onCircle(source: Column, period: number): Feature[] {
  const radians = (2 * Math.PI) / period;
  return [
    { name: `sin ${source.name}`, source, transform: (value) => Math.sin(value * radians) },
    { name: `cos ${source.name}`, source, transform: (value) => Math.cos(value * radians) },
  ];
}

export const hasTimeOfDay = (clock: Pick<Clock, "step"> | null): boolean =>
  clock?.step.unit === "millisecond" && clock.step.size < DAY;

function hourOfDay(clock: Clock | null): Column {
  if (!clock || !hasTimeOfDay(clock))
    throw new InputError("“Hour of day” needs a column with the time of day.");
  const values = clock.instants.map(
    (instant) => (((((instant + clock.offset) % DAY) + DAY) % DAY) / DAY) * 24,
  );
  return { name: "hour of day", role: "time", values, levels: [] };
}
