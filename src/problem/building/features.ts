import { type Clock, type Column, findColumn, type Table } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { MAX_LEVELS } from "../../data/limits";
import { DAY } from "../../data/time/calendar";
import { nameOfLog } from "../describe";
import type { ColumnTerm, Derived, PipelineColumn, ProblemSettings } from "../problem";
import { isOfTime, timeColumn } from "./calendar";

/** A number computed from one step's readings. */
export interface Feature {
  name: string;
  term: ColumnTerm;
  /** Taken at the window's last step only: earlier steps would repeat the same information. */
  once?: boolean;
}

export function usableColumn(table: Table, name: string): Column {
  const column = findColumn(table.columns, name);
  if (!column) {
    const names = table.columns.slice(0, 30).map((each) => `“${each.name}”`);
    throw new InputError(`There is no column “${name}”. The columns are ${names.join(", ")}.`);
  }
  if (column.reason) throw new InputError(column.reason);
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

export const hasTimeOfDay = (clock: Pick<Clock, "step"> | null): boolean =>
  clock?.step.unit === "millisecond" && clock.step.size < DAY;

const derivedFrom = (table: Table, derived: Derived): Column =>
  "column" in derived ? numericColumn(table, derived.column) : timeColumn(table, derived);

/** The columns that the features are made from, each once. */
export function sourcesOf(table: Table, { target, features, derived, forecast }: ProblemSettings): Column[] {
  const sources = new Set([
    ...features.map((name) => usableColumn(table, name)),
    ...derived.map((each) => derivedFrom(table, each)),
  ]);
  if (sources.size === 0) throw new InputError("Choose at least one feature.");
  if (!forecast && sources.has(usableColumn(table, target))) {
    throw new InputError(`“${target}” is the target, so it can be a feature only in a forecast.`);
  }
  return [...sources];
}

export function kindOf(source: Column): PipelineColumn["kind"] {
  if (isOfTime(source)) return source.kind;
  return source.role === "category" ? "category" : "number";
}

const nameOf = ({ name, isLogged }: Column): string => (isLogged ? nameOfLog(name) : name);

/** One step's features, in the order chosen. `levels` holds those of each of the `sources`. */
export function featuresOf(
  table: Table,
  { features, derived, intercept }: ProblemSettings,
  sources: Column[],
  levels: PipelineColumn["levels"][],
): Feature[] {
  function encode(source: Column): Feature[] {
    const column = sources.indexOf(source);
    if (source.role !== "category") return [{ name: nameOf(source), term: { kind: "value", column } }];
    // The intercept stands for the first level, or the columns would be collinear.
    return levels[column].slice(intercept ? 1 : 0).map((level) => ({
      name: level === null ? `${source.name} is missing` : `${source.name} = ${level}`,
      term: { kind: "level", column, level },
    }));
  }

  function derive({ kind }: Derived, source: Column): Feature[] {
    const column = sources.indexOf(source);
    if (kind === "calendar") return encode(source).map((feature) => ({ ...feature, once: true }));
    if (kind === "square") return [{ name: `${nameOf(source)}²`, term: { kind, column } }];
    // Sine and cosine, so that the end of the period lies next to its start.
    return (["sin", "cos"] as const).map((wave) => ({
      name: `${wave} ${nameOf(source)}`,
      term: { kind: wave, column, period: kind === "hour" ? 24 : 360 },
      once: kind === "hour",
    }));
  }

  return [
    ...features.flatMap((name) => encode(usableColumn(table, name))),
    ...derived.flatMap((each) => derive(each, derivedFrom(table, each))),
  ];
}
