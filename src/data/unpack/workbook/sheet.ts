import { MAX_FILE_BYTES } from "../../limits";
import type { Decimal } from "../../read-settings";
import { SHEET_TYPE } from "../../sheet/text";
import { tooLarge } from "../allowance";
import { type CellFormat, numberText, percentText, stringText, timeText } from "./cells";
import { Grid } from "./grid";
import { type Attributes, CellText, type Listener } from "./xml";

/** What the sheets of a workbook share. */
export interface Book {
  name: string;
  strings: string[];
  /** By style number. */
  formats: CellFormat[];
  isFrom1904: boolean;
  decimal: Decimal;
  /** Stored work of formats 1 and 2 read 58.1% as 0.581, and a merged cell in its first row only. */
  isLegacy: boolean;
}

/** `C7` is in column 2. */
function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) > 64; at++) column = column * 26 + (address.charCodeAt(at) & 31);
  return column - 1;
}

const rowOf = (address: string): number => Number(address.replace(/\D/g, ""));

/** Turns a sheet's XML into lines of tab-separated text. */
export class SheetText implements Listener {
  /** Formulas that were saved without their results. */
  uncalculated = 0;
  private readonly grid = new Grid();
  private readonly cellText = new CellText();
  private cell: Attributes = {};
  private hasFormula = false;
  private row = 0;
  private column = -1;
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
    } else if (tag === "mergeCell" && !this.book.isLegacy) {
      const [first, last = first] = (attributes().ref ?? "").split(":");
      this.grid.fillDown(columnOf(first), rowOf(first), rowOf(last));
    }
  }

  text(text: string): void {
    this.cellText.add(text);
  }

  close(tag: string): void {
    this.cellText.close(tag);
    if (tag === "c") this.endCell();
    else if (tag === "row") this.grid.endRow(this.row);
  }

  isEnough(): boolean {
    return this.grid.rowCount >= this.mostLines;
  }

  async file(name: string): Promise<File> {
    return new File([await this.grid.file(name)], name, { type: SHEET_TYPE });
  }

  private endCell(): void {
    const stored = this.cellText.take();
    if (stored === "" && this.hasFormula && this.cell.t !== "str") this.uncalculated++;
    const text = stored && this.textOf(stored);
    if (text === "") return;
    this.size += text.length;
    if (this.size > MAX_FILE_BYTES) throw tooLarge(this.book.name);
    this.grid.set(this.column, text);
  }

  private textOf(stored: string): string {
    const { strings, formats, isFrom1904, decimal, isLegacy } = this.book;
    const { t: type = "n", s: style = "0" } = this.cell;
    if (type === "s") return strings[Number(stored)] ?? "";
    if (type === "b") return /1|true/.test(stored) ? "TRUE" : "FALSE";
    if (type !== "n") return stringText(stored);
    const format = formats[Number(style)];
    const value = Number(stored);
    if (format === "percent") return (isLegacy ? numberText : percentText)(value, decimal);
    return format ? timeText(value, format, isFrom1904) : numberText(value, decimal);
  }
}
