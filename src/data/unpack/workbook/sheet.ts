import { checkTableSize, MAX_FILE_BYTES } from "../../limits";
import type { Decimal } from "../../read-settings";
import { tooLarge } from "../allowance";
import { gather } from "../streams";
import { numberText, stringText, type TimeFormat, timeText } from "./cells";
import { type Attributes, CellText, type Listener } from "./xml";

/** What the sheets of a workbook share. */
export interface Book {
  name: string;
  strings: string[];
  /** By style number. */
  timeFormats: (TimeFormat | null)[];
  isFrom1904: boolean;
  decimal: Decimal;
}

/** Empty rows are kept, so that rows have the sheet's numbers, but not the million above a stray cell. */
const LONGEST_GAP = 1000;

/** `C7` is in column 2. */
function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) > 64; at++) column = column * 26 + (address.charCodeAt(at) & 31);
  return column - 1;
}

/** Turns a sheet's XML into lines of tab-separated text. */
export class SheetText implements Listener {
  /** Formulas that were saved without their results. */
  uncalculated = 0;
  private readonly lines: string[] = [];
  private readonly widths: number[] = [];
  private readonly cellText = new CellText();
  private cells: string[] = [];
  private cell: Attributes = {};
  private hasFormula = false;
  private row = 0;
  private lastFilledRow = 0;
  private column = -1;
  private width = 0;
  private size = 0;

  constructor(
    private readonly book: Book,
    private readonly mostLines = Number.POSITIVE_INFINITY,
  ) {}

  open(tag: string, attributes: () => Attributes): void {
    this.cellText.open(tag);
    if (tag === "c") {
      this.cell = attributes();
      this.column = this.cell.r ? columnOf(this.cell.r) : this.column + 1;
      this.hasFormula = false;
    } else if (tag === "f") this.hasFormula = true;
    else if (tag === "row") {
      this.row = Number(attributes().r ?? this.row + 1);
      this.column = -1;
    }
  }

  text(text: string): void {
    this.cellText.add(text);
  }

  close(tag: string): void {
    this.cellText.close(tag);
    if (tag === "c") this.endCell();
    else if (tag === "row" && this.cells.length > 0) this.endRow();
  }

  isEnough(): boolean {
    return this.lines.length >= this.mostLines;
  }

  /** Rows are padded to one width, as a spreadsheet saves them. */
  file(): Promise<File> {
    return gather(this.book.name, (write) => {
      for (const [row, line] of this.lines.entries())
        write(`${line}${line && "\t".repeat(this.width - this.widths[row])}\n`);
    });
  }

  private endCell(): void {
    const stored = this.cellText.take();
    if (stored === "" && this.hasFormula && this.cell.t !== "str") this.uncalculated++;
    const text = stored && this.textOf(stored);
    if (text === "") return;
    if (this.column >= this.width) checkTableSize(1, this.column + 1);
    this.size += text.length;
    if (this.size > MAX_FILE_BYTES) throw tooLarge(this.book.name);
    this.cells[this.column] = text;
  }

  private textOf(stored: string): string {
    const { strings, timeFormats, isFrom1904, decimal } = this.book;
    const { t: type = "n", s: style = "0" } = this.cell;
    if (type === "s") return strings[Number(stored)] ?? "";
    if (type === "b") return /1|true/.test(stored) ? "TRUE" : "FALSE";
    if (type !== "n") return stringText(stored);
    const format = timeFormats[Number(style)];
    return format ? timeText(Number(stored), format, isFrom1904) : numberText(Number(stored), decimal);
  }

  private endRow(): void {
    for (let gap = Math.min(this.row - this.lastFilledRow - 1, LONGEST_GAP); gap > 0; gap--) this.addLine([]);
    this.addLine(this.cells);
    this.lastFilledRow = this.row;
    this.cells = [];
    checkTableSize(this.lines.length, this.width);
  }

  private addLine(cells: string[]): void {
    this.lines.push(cells.join("\t"));
    this.widths.push(cells.length);
    this.width = Math.max(this.width, cells.length);
  }
}
