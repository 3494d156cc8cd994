import { counted, listed } from "../../math/format";
import { isValue, kindOf } from "../cells/kinds";
import { isDigit } from "../cells/numbers";
import { InputError } from "../input-error";
import type { LeftOutRows } from "../report";
import { countWhere } from "../statistics";
import { quoted } from "../wording";
import { Ending, rowKey } from "./stacked";
import type { TableFile } from "./table-file";
import { HEAD_LINES, SHEET_TYPE } from "./text";

const REMARKS = {
  above: "Skipped above the table",
  belowHeader: "Skipped between the header and the data",
  text: "Left out as text with no data, such as a footer",
  totals: "Left out as totals or summaries of the rows above",
  keptTotals: "Kept as set, though they are totals or summaries",
  misaligned: "Left out, as the cells do not line up with the columns",
  short: "Shorter than the header, so the last cells count as missing",
};
type Remark = keyof typeof REMARKS | "otherTable";
type Runs = LeftOutRows["runs"];

const LISTED_RUNS = 5;

const rowsIn = (runs: Runs = []): number => runs.reduce((sum, [first, last]) => sum + last - first + 1, 0);

/** Such as "rows 3, 7 to 9 and 12". */
function describeRuns(runs: Runs): string {
  const named = runs
    .slice(0, LISTED_RUNS)
    .map(([first, last]) => (first < last ? `${first} to ${last}` : `${first}`));
  const rest = rowsIn(runs.slice(LISTED_RUNS));
  return `${rowsIn(runs) === 1 ? "row" : "rows"} ${listed(rest > 0 ? [...named, `${rest} more`] : named)}`;
}

/** The same for `T2` and `T17`, or for `flat` and `house`, but not for `Source: ONS`. */
const patternOf = (label: string): string => label.replace(/[\p{L}\p{N}]+/gu, "a");

/** Tells a file's rows of data from whatever lies around and between them. */
export class RowFilter {
  /** Rows of empty cells between the rows of data. Those after the last move no other row. */
  emptyRows = 0;
  private emptySinceData = 0;
  private rowNumber = 0;
  private kept = 0;
  private readonly remarks = new Map<Remark, Runs>();
  private readonly probe: number;
  private readonly ending: Ending;
  private readonly startsWithDates: boolean;
  private readonly keepsTotals: boolean;
  /** A test row needs a prediction even if it has only its label. These tell such a label from a footer. */
  private readonly labelPatterns: Set<string>;

  constructor(
    private readonly source: TableFile,
    private readonly isSummary: (row: string[]) => boolean,
    { keepsTotals = false, isTest = false } = {},
  ) {
    const labelled = isTest ? source.sample.filter((row) => row.slice(1).some(Boolean)) : [];
    this.labelPatterns = new Set(labelled.map(([label]) => patternOf(label)));
    this.keepsTotals = keepsTotals;
    this.probe = source.valueColumns[0] ?? 0;
    this.startsWithDates = kindOf(source.sample[0]?.[0] ?? "") === "date";
    this.ending = new Ending(source, isTest);
  }

  /** Call with every row of the file, in order. Pads a short row that it accepts. */
  accepts(row: string[]): boolean {
    const { header, start, width } = this.source;
    if (this.rowNumber++ < start) {
      const place = this.rowNumber - 1;
      return place !== header && this.remark(header < 0 || place < header ? "above" : "belowHeader", false);
    }
    if (this.ending.nextTable) return this.remark("otherTable", false);
    const isPlain = row.length === width && isDigit(row[this.probe]?.charCodeAt(0));
    if (this.kept > 0 && this.ending.holdsBack(row, this.rowNumber, isPlain))
      return this.remark(this.ending.nextTable ? "otherTable" : "text", false);
    if (this.isSummary(row)) return this.remark(this.keepsTotals ? "keptTotals" : "totals", this.keepsTotals);
    if (!isPlain && !this.examine(row)) return false;
    this.kept++;
    this.emptyRows += this.emptySinceData;
    this.emptySinceData = 0;
    return true;
  }

  /** Whether any full row that starts with a number or a date is now data, with no need to look at it. */
  get isSettled(): boolean {
    return (
      this.kept > 0 && this.emptySinceData === 0 && this.source.valueColumns[0] === 0 && this.ending.isSettled
    );
  }

  /** Counts such rows. */
  passOver(lines: string, count: number): void {
    this.rowNumber += count;
    this.kept += count;
    this.ending.passOver(lines);
  }

  get totalRows(): number {
    return rowsIn(this.remarks.get("totals") ?? this.remarks.get("keptTotals"));
  }

  get leftOut(): LeftOutRows[] {
    return [...this.remarks].flatMap(([reason, runs]) =>
      reason === "short" || reason === "keptTotals" ? [] : { file: this.source.file.name, reason, runs },
    );
  }

  private examine(row: string[]): boolean {
    const { file, width, separator } = this.source;
    const label = row.find((cell) => cell.trim() !== "")?.trim();
    if (label === undefined) {
      // An empty line has no cells, unless the table has one column or is a workbook's.
      if (row.length > 1 || width === 1 || file.type === SHEET_TYPE) this.emptySinceData++;
      return false;
    }
    // A lone year where a name should be is a title.
    const couldBeText = !isValue(kindOf(label)) || (this.probe > 0 && row.length === 1);
    if (couldBeText && this.isText(row, label)) return this.remark("text", false);
    const overflows = row.length > width && row.slice(width).some((cell) => cell.trim() !== "");
    // Between spaces, there is no telling which cell a short row lacks.
    if (overflows || (row.length < width && separator === " ")) return this.remark("misaligned", false);
    if (row.length >= width) return true;
    while (row.length < width) row.push("");
    return this.remark("short", true);
  }

  private isText(row: string[], label: string): boolean {
    const { width, valueColumns, preamble, header } = this.source;
    const kindAt = (column: number) => kindOf(row[column]?.trim() ?? "");
    if (header >= 0 && preamble.has(rowKey(row))) return true;
    if (/^(?:#|\/\/|```)/.test(label) && row.length !== width) return true;
    if (row.every((cell) => /^\s*(?:[-=]{3,})?\s*$/.test(cell))) return true;
    // Under dates, even a full row of two cells is a key and its value.
    const mostCells = Math.max(width / 2, this.startsWithDates ? 2 : 0);
    const isSparse = row.length < width || countWhere(row, (cell) => cell.trim() !== "") <= mostCells;
    if (!isSparse || valueColumns.length === 0) return false;
    if (row.length === width && this.labelPatterns.has(patternOf(label))) return false;
    if (this.probe === 0) return kindAt(0) === "word";
    const isAlone = row.length < width || row.slice(1).every((cell) => cell.trim() === "");
    return isAlone && !valueColumns.some((column) => isValue(kindAt(column)));
  }

  private remark(remark: Remark, isKept: boolean): boolean {
    const runs = this.remarks.get(remark) ?? [];
    const last = runs.at(-1);
    if (last?.[1] === this.rowNumber - 1) last[1]++;
    else runs.push([this.rowNumber, this.rowNumber]);
    this.remarks.set(remark, runs);
    return isKept;
  }

  /** Says what was passed over, or throws if too little is left to trust. */
  conclude(): string[] {
    const { file, width } = this.source;
    const misaligned = this.remarks.get("misaligned");
    if (misaligned && rowsIn(misaligned) > Math.max(this.kept / 10, this.kept ? 1 : 0)) {
      throw new InputError(
        `Row ${misaligned[0][0]} of ${quoted(file.name)} does not have the table's ${counted(width, "cell")} (${counted(rowsIn(misaligned), "such row")} in all). Check the separator and the header row, and put quotes around cells that contain the separator.`,
      );
    }
    if (this.kept === 0)
      throw new InputError(`${quoted(file.name)} has no rows of data, only a header or text.`);
    const { nextTable = 0 } = this.ending;
    return [...this.remarks].map(([remark, runs]) =>
      remark === "otherTable"
        ? `Only the first table was read. Another starts at row ${nextTable}: to use it, ${nextTable < HEAD_LINES ? "set the header row to that" : "save it as a file of its own"}.`
        : `${REMARKS[remark]}: ${describeRuns(runs)}.`,
    );
  }
}
