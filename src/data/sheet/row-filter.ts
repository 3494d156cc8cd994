import { counted } from "../../math/format";
import { isValue, kindOf } from "../cells/kinds";
import { isDigit } from "../cells/numbers";
import { InputError } from "../input-error";
import { countWhere } from "../statistics";
import { quoted } from "../wording";
import type { TableFile } from "./table-file";

const SUMMARY =
  /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|mean|average|avg|median|min(?:imum)?|max(?:imum)?|count|std\.? ?dev|[合總总小][計计]|平均) ?:?$/i;

const REMARKS = {
  text: "Left out as text with no data, such as a footer",
  summary: "Left out as totals or summaries",
  misaligned: "Left out, as the cells do not line up with the columns",
  short: "Shorter than the header, so the last cells count as missing",
};
type Remark = keyof typeof REMARKS;

/** Tells a file's rows of data from whatever lies around and between them. */
export class RowFilter {
  private rowNumber = 0;
  private kept = 0;
  private readonly remarks = new Map<Remark, { count: number; first: number }>();
  private readonly probe: number;
  private readonly hasSummaryLevel: boolean;
  private readonly startsWithDates: boolean;

  constructor(private readonly source: TableFile) {
    this.probe = source.valueColumns[0] ?? 0;
    this.startsWithDates = kindOf(source.sample[0]?.[0] ?? "") === "date";
    // "Total" early in a text column is a level like "Male" and "Female".
    const early = source.sample.slice(0, Math.ceil(source.sample.length / 2));
    this.hasSummaryLevel = this.probe > 0 && early.some(([label]) => SUMMARY.test(label));
  }

  /** Call with every row of the file, in order. Pads a short row that it accepts. */
  accepts(row: string[]): boolean {
    const { start, width } = this.source;
    if (this.rowNumber++ < start) return false;
    const isPlain =
      row.length === width &&
      isDigit(row[this.probe]?.charCodeAt(0)) &&
      (this.probe === 0 || !this.isSummary(row[0]));
    if (!isPlain && !this.examine(row)) return false;
    this.kept++;
    return true;
  }

  private isSummary(label: string): boolean {
    return !this.hasSummaryLevel && SUMMARY.test(label);
  }

  private examine(row: string[]): boolean {
    const { width, separator } = this.source;
    const label = row.find((cell) => cell.trim() !== "")?.trim();
    if (label === undefined) return false;
    if (this.isSummary(label)) return this.remark("summary", false);
    if (!isValue(kindOf(label)) && this.isText(row, label)) return this.remark("text", false);
    const overflows = row.length > width && row.slice(width).some((cell) => cell.trim() !== "");
    // Between spaces, there is no telling which cell a short row lacks.
    if (overflows || (row.length < width && separator === " ")) return this.remark("misaligned", false);
    if (row.length >= width) return true;
    while (row.length < width) row.push("");
    return this.remark("short", true);
  }

  private isText(row: string[], label: string): boolean {
    const { width, valueColumns, labels, header } = this.source;
    const kindAt = (column: number) => kindOf(row[column]?.trim() ?? "");
    if (header >= 0 && row.every((cell, column) => cell.trim() === (labels[column] ?? ""))) return true;
    if (/^(?:#|\/\/|```)/.test(label) && row.length !== width) return true;
    if (row.every((cell) => /^\s*(?:[-=]{3,})?\s*$/.test(cell))) return true;
    // Under dates, even a full row of two cells is a key and its value.
    const mostCells = Math.max(width / 2, this.startsWithDates ? 2 : 0);
    const isSparse = row.length < width || countWhere(row, (cell) => cell.trim() !== "") <= mostCells;
    if (!isSparse || valueColumns.length === 0) return false;
    if (this.probe === 0) return kindAt(0) === "word";
    const isAlone = row.length < width || row.slice(1).every((cell) => cell.trim() === "");
    return isAlone && !valueColumns.some((column) => isValue(kindAt(column)));
  }

  private remark(remark: Remark, isKept: boolean): boolean {
    const entry = this.remarks.get(remark) ?? { count: 0, first: this.rowNumber };
    entry.count++;
    this.remarks.set(remark, entry);
    return isKept;
  }

  /** Says what was passed over, or throws if too little is left to trust. */
  conclude(): string[] {
    const { file, header, start, width } = this.source;
    const misaligned = this.remarks.get("misaligned");
    if (misaligned && misaligned.count > Math.max(this.kept / 10, this.kept ? 1 : 0)) {
      throw new InputError(
        `Row ${misaligned.first} of ${quoted(file.name)} does not have the table's ${counted(width, "cell")} (${counted(misaligned.count, "such row")} in all). Check the separator and the header row, and put quotes around cells that contain the separator.`,
      );
    }
    if (this.kept === 0)
      throw new InputError(`${quoted(file.name)} has no rows of data, only a header or text.`);
    const notes = [...this.remarks].map(
      ([remark, { count, first }]) =>
        `${REMARKS[remark]}: ${count === 1 ? "" : `${counted(count, "row")}, from `}row ${first}.`,
    );
    if (header >= 0 && start > header + 1)
      notes.unshift(`Skipped ${counted(start - header - 1, "row")} between the header and the data.`);
    const above = header < 0 ? start : header;
    if (above > 0) notes.unshift(`Skipped ${counted(above, "row")} above the table.`);
    return notes;
  }
}
