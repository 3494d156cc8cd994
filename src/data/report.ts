import { counted, listed } from "../math/format";
import type { DateOrder, Decimal, Layout, Separator } from "./read-settings";

export const PREVIEW_ROWS = 8;

interface Question {
  setting: "dateOrder" | "decimal" | "station";
  message: string;
}

/** Every decision made in reading the table, as plain data. */
export interface Report {
  layout: Layout;
  separator: Separator;
  decimal: Decimal;
  /** Counted from 1; 0 means that there is no header. */
  headerRow: number;
  timeColumns: string[];
  /** Null when no date could be written either way. */
  dateOrder: DateOrder | null;
  encoding: string;
  /** The header's names, before any change of layout. */
  sourceColumns: string[];
  /** What counted as missing, "" being an empty cell. A keepable `spelling` can go in the `keep` setting. */
  missing: { spelling: string; count: number; keepable: boolean }[];
  /** Doubtful values that were kept. */
  suspects: { column: string; message: string }[];
  stations: { column: string; names: string[]; chosen: string | null } | null;
  /** A workbook's sheets that hold a table. */
  sheets: { names: string[]; chosen: string } | null;
  /** What the file leaves open. The dataset holds a best guess until the setting is given. */
  questions: Question[];
  notes: string[];
  /** The first rows as understood: one cell per column of the table, "" where missing. */
  firstRows: string[][];
}

export const emptyReport = (encoding: string): Report => ({
  layout: "table",
  separator: ",",
  decimal: ".",
  headerRow: 0,
  timeColumns: [],
  dateOrder: null,
  encoding,
  sourceColumns: [],
  missing: [],
  suspects: [],
  stations: null,
  sheets: null,
  questions: [],
  notes: [],
  firstRows: [],
});

/** One answer settles a setting, so only the first question about it is kept. */
export function ask({ questions }: Report, setting: Question["setting"], message: string): void {
  if (!questions.some((question) => question.setting === setting)) questions.push({ setting, message });
}

export function reportMissing(report: Report, spelling: string, count: number, keepable = false): void {
  if (count === 0) return;
  const entry = report.missing.find((known) => known.spelling === spelling);
  if (entry) {
    entry.count += count;
    entry.keepable ||= keepable;
  } else report.missing.push({ spelling, count, keepable });
}

/** Everything that was left out, changed or doubted in reading, each with its reason. */
export const describeReading = (report: Report): string[] => [
  ...report.notes,
  ...describeMissing(report),
  ...describeSuspects(report),
];

function describeMissing({ missing }: Report): string[] {
  const spelt = missing.filter(({ spelling }) => spelling !== "");
  const items = spelt.map(({ spelling, count }) => `${spelling} (${counted(count, "cell")})`);
  return items.length > 0 ? [`Counted as missing: ${listed(items)}.`] : [];
}

export const describeSuspects = ({ suspects }: Report): string[] =>
  suspects.map(({ column, message }) => `${column}: ${message}`);

/** The open question about the decimal mark, if there is one. New work waits for the answer. */
export const decimalDoubt = ({ questions }: Report): string | undefined =>
  questions.find(({ setting }) => setting === "decimal")?.message;
