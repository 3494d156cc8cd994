import type { Report } from "./report";
import type { Zone } from "./time/zone";

/**
 * - `measurement`: numbers that measure something, constant and mostly empty columns included.
 * - `category`: text with few enough levels to be one-hot encoded.
 * - `identifier`: row numbers and numeric ids. Usable by name, never proposed.
 * - `time`: numbers that are part of the clock, such as a year or an hour. Usable by name, never proposed.
 * - `text`: anything else that is not a number, dates included, and columns set to unused. Not usable.
 * - `empty`: no values at all.
 */
export type Role = "measurement" | "category" | "identifier" | "time" | "text" | "empty";

export interface Named {
  /** Unique, though two may differ only in case. */
  name: string;
  /** What other rows of the header call the column, and its place: `column 3`. */
  aliases?: string[];
}

export interface Column extends Named {
  role: Role;
  /** One per row, NaN where missing. A category holds indices into `levels`. Empty for `text`. */
  values: Float64Array;
  /** A category's levels, sorted; otherwise empty. */
  levels: string[];
  /** The values are ln(1 + value) of the file's. Only `withLogarithms` sets it. */
  isLogged?: boolean;
  /** Its few whole numbers as the first rows write them, if that is not plainly: 01, +1, 1.0. */
  spellings?: string[];
  /** For `text`, which has no values to count. */
  counts?: TextCounts;
  /** Why a `text` or `empty` column cannot be used, as a sentence. */
  reason?: string;
  /** The same in a few words, to stand beside the column's name. */
  brief?: string;
}

export interface TextCounts {
  present: number;
  missing: number;
  distinct: number;
  /** True if there were too many different texts to hold, so that there are more than `distinct`. */
  hasMore: boolean;
}

export interface Step {
  unit: "millisecond" | "month";
  size: number;
  /** For a daily series with no weekend rows, which steps over weekends and holidays. */
  workdays?: boolean;
}

export interface Clock {
  /** Milliseconds since 1970 in UTC, one per row; NaN where a row has no time. */
  instants: Float64Array;
  step: Step;
  zone: Zone;
  /** False when the file has a placeholder in place of the year. */
  hasYear: boolean;
}

/** Plain tables keep the file's row order; the other layouts have one row per instant. */
export interface Table {
  rowCount: number;
  columns: Column[];
  clock: Clock | null;
  /** 1 for each row in a period that the problem leaves out. Only `withoutPeriods` sets it. */
  skipped?: Uint8Array;
}

/** Separate stretches of readings, each with one value to predict. */
export interface TestWindows {
  ids: string[];
  /** Time steps in every window. */
  steps: number;
  /** Window `w`, step `s` is at `w * steps + s`. */
  columns: Column[];
  /** One per id, NaN where the answers file has none; null without an answers file. */
  answers: Float64Array | null;
  /** The table's column that the answers file names in its header, if it names one. */
  answersColumn?: string;
}

/**
 * Validation or test rows. Column `i` has the name and role of the training table's column `i`. A category has the
 * training table's levels, followed by those that only these rows have. A clock has the training table's step.
 */
export interface HeldTable extends Table {
  files: string[];
  /** The training table's columns that the files lack. They are here all the same, with every value missing. */
  absent: string[];
}

export interface TestTable extends HeldTable {
  /** The file's own id column, with one id per row as written; null if it has none. */
  ids: { column: string; values: string[] } | null;
  /** As written: the columns that a sample submission also has, and the time if it is one column. */
  written: { column: string; values: string[] }[];
}

export interface Dataset {
  /** The training rows. No other file has any effect on them. */
  table: Table;
  validation?: HeldTable;
  /** A test set is either rows like the table's or windows, never both. */
  testTable?: TestTable;
  test: TestWindows | null;
  /** Every cell of a sample submission, as written. */
  sampleSubmission?: { file: string; header: string[] | null; columns: string[][] };
  /** The column that the test file lacks or leaves empty. */
  impliedTarget?: string;
  /** Of work stored in formats 1 and 2, which goes on scoring every row that it did. */
  legacyRules?: boolean;
  scoresSeenRows?: boolean;
  report: Report;
}

/** A name without its case, surrounding spaces or Unicode form. */
export const nameKey = (name: string): string => name.normalize("NFKC").trim().toLowerCase();

/**
 * The column with exactly this name or, failing that, with a like name or that alias. `id (2)` is the second of
 * `ID` and `id`.
 */
export function findColumn<Item extends Named>(columns: Item[], name: string): Item | undefined {
  const exact = columns.find((column) => column.name === name);
  if (exact) return exact;
  const like = (wanted: string): Item[] => {
    const key = nameKey(wanted);
    return columns.filter((column) => nameKey(column.name) === key);
  };
  const [, base = name, copy = 1] = /^(.+) \((\d+)\)$/.exec(name) ?? [];
  const aliased = columns.filter(({ aliases }) => aliases?.includes(name));
  return like(name)[0] ?? like(base)[Number(copy) - 1] ?? (aliased.length === 1 ? aliased[0] : undefined);
}
