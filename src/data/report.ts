import { counted } from "../math/format";
import type { Suspect } from "./columns/suspects";
import type { DateOrder, Decimal, FileRole, Layout, ReadSettings, Separator } from "./read-settings";
import { quotedNames } from "./wording";

export const PREVIEW_ROWS = 8;

interface Question {
  setting: "dateOrder" | "decimal" | "percent" | "station";
  message: string;
  /** For a setting that has no control of its own. */
  answers?: { label: string; change: ReadSettings }[];
}

/** Rows of a file that are not in the table, for one reason. */
export interface LeftOutRows {
  file: string;
  reason: "above" | "belowHeader" | "text" | "totals" | "misaligned" | "otherTable";
  /** Counted from 1, both ends included. */
  runs: [first: number, last: number][];
}

/** Every decision made in reading the table, as plain data. */
export interface Report {
  /** What became of each file, those inside a zip included. */
  files: { name: string; role: FileRole | "submission" | "windows" | "answers" }[];
  layout: Layout;
  separator: Separator;
  decimal: Decimal;
  /** Counted from 1; 0 means that there is no header. */
  headerRow: number;
  /** The same two for each of several files, by its name. */
  shapes?: Record<string, Pick<Report, "separator" | "headerRow">>;
  timeColumns: string[];
  /** Null when no date could be written either way. */
  dateOrder: DateOrder | null;
  encoding: string;
  /** The header's names, before any change of layout. */
  sourceColumns: string[];
  /** What counted as missing, "" being an empty cell. A keepable `spelling` can go in the `keep` setting. */
  missing: { spelling: string; count: number; keepable: boolean; columns: string[] }[];
  /** Every row that is not used, but for the header and empty rows. The notes say the same in words. */
  leftOut: LeftOutRows[];
  /** Rows found to be totals. They are left out unless `keepTotals` is set. */
  totalRows: number;
  /** Doubtful values that were kept. */
  suspects: Suspect[];
  stations: { column: string; names: string[]; chosen: string | null } | null;
  /** A workbook's sheets that hold a table, or the choices among a zip's tables. */
  sheets: { names: string[]; chosen: string; inZip: boolean } | null;
  /** What the file leaves open. The dataset holds a best guess until the setting is given. */
  questions: Question[];
  notes: string[];
  /** Why columns cannot be used. */
  unusable: string[];
  /** The first rows as understood: one cell per column of the table, "" where missing. */
  firstRows: string[][];
}

export const emptyReport = (encoding: string): Report => ({
  files: [],
  layout: "table",
  separator: ",",
  decimal: ".",
  headerRow: 0,
  timeColumns: [],
  dateOrder: null,
  encoding,
  sourceColumns: [],
  missing: [],
  leftOut: [],
  totalRows: 0,
  suspects: [],
  stations: null,
  sheets: null,
  questions: [],
  notes: [],
  unusable: [],
  firstRows: [],
});

/** One answer settles a setting, so only the first question about it is kept. */
export function ask(
  { questions }: Report,
  setting: Question["setting"],
  message: string,
  answers?: Question["answers"],
): void {
  if (!questions.some((question) => question.setting === setting))
    questions.push({ setting, message, ...(answers && { answers }) });
}

/** Asks the questions that another file's reading left open, under its label. */
export function askFor(report: Report, label: string, { questions }: Report): void {
  for (const { setting, message, answers } of questions)
    ask(report, setting, `${label}: ${message}`, answers);
}

export function reportMissing(
  { missing }: Report,
  columns: string[],
  spelling: string,
  count: number,
  keepable = false,
): void {
  if (count === 0) return;
  const entry = missing.find((known) => known.spelling === spelling);
  if (entry) {
    entry.count += count;
    entry.keepable ||= keepable;
    entry.columns.push(...columns);
  } else missing.push({ spelling, count, keepable, columns: [...columns] });
}

/** Everything that was doubted, left out or changed in reading, each with its reason. */
export const describeReading = (report: Report): string[] => [
  ...report.suspects.map(describeSuspect),
  ...report.notes,
  ...report.unusable,
  ...describeMissing(report),
];

const LISTED_SPELLINGS = 10;

function describeMissing({ missing, layout }: Report): string[] {
  // A sentinel looks like any other value, so it is always named.
  const named = missing.filter(({ keepable }, index) => keepable || index < LISTED_SPELLINGS);
  const rest = missing.reduce((sum, entry) => sum + (named.includes(entry) ? 0 : entry.count), 0);
  const items = named.map(({ spelling, count, columns }) => {
    // In other layouts the file's columns are not the table's.
    const place = layout === "table" ? ` of ${quotedNames([...new Set(columns)])}` : "";
    return `Counted as missing in ${counted(count, "cell")}${place}: ${spelling || "an empty cell"}.`;
  });
  return rest > 0
    ? [...items, `Counted as missing in ${counted(rest, "more cell")}: rarer spellings.`]
    : items;
}

export const describeSuspect = ({ rule, message }: Suspect): string => `${rule.column}: ${message}`;

/** An open question about what the numbers are worth. New work waits for the answer. */
export const numberDoubt = ({ questions }: Report): Question | undefined =>
  questions.find(({ setting }) => setting === "decimal" || setting === "percent");

/** For a reader who has settings in place of buttons. */
export function withSettings({ message, answers }: Question): string {
  const ways = answers?.map(({ label, change }) => `${JSON.stringify(change)} if ${label}`);
  return ways ? `${message} In the “read” settings, give ${ways.join(", or ")}.` : message;
}
