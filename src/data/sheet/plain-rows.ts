import { EXACT_DIGITS, isDigit, POWERS_OF_TEN } from "../cells/numbers";

const [NEWLINE, QUOTE, MINUS, ZERO] = [...'\n"-0'].map((sign) => sign.charCodeAt(0));
const ENCODER = new TextEncoder();

/**
 * The fast path for most of a large file: lines with no quotes, each of the table's width and starting with a
 * number or a date. Making a string of every cell is half the cost of reading, so simple numbers are read in place.
 */
export class PlainRows {
  count = 0;
  /** Row by row. NaN for a cell that must be read as text. */
  numbers = new Float64Array(0);
  /** For each column, how many of those numbers have a decimal mark. */
  readonly marked: Int32Array;
  private text = "";
  /** The text's characters, which are quicker to read from here. Any that is not ASCII is a question mark. */
  private codes = new Uint8Array(0);
  private ends = new Int32Array(0);

  /** `marks` has each column's decimal mark. Both are character codes. */
  constructor(
    private readonly separator: number,
    private readonly marks: Int32Array,
  ) {
    this.marked = new Int32Array(marks.length);
  }

  get width(): number {
    return this.marks.length;
  }

  /** Takes whole lines, and says whether they are all plain. */
  read(text: string): boolean {
    if (!text.endsWith("\n")) return false;
    if (text.length > this.ends.length) {
      this.codes = new Uint8Array(2 * text.length);
      this.ends = new Int32Array(2 * text.length);
      this.numbers = new Float64Array(2 * text.length);
    }
    const { read, written } = ENCODER.encodeInto(text, this.codes);
    if (read !== written) ENCODER.encodeInto(text.replace(/[\x80-\uffff]/g, "?"), this.codes);
    this.text = text;
    this.count = 0;
    this.marked.fill(0);
    for (let at = 0; at < text.length; this.count++) {
      at = this.readLine(at, this.count * this.width);
      if (at < 0) return false;
    }
    return true;
  }

  cell(row: number, column: number): string {
    const at = row * this.width + column;
    return this.text.slice(at > 0 ? this.ends[at - 1] + 1 : 0, this.ends[at]);
  }

  /** Gives the start of the next line, or -1 if this one is not plain. */
  private readLine(start: number, firstCell: number): number {
    const { codes, numbers, ends, marks, marked, separator } = this;
    let at = start;
    for (let column = 0; column < marks.length; column++) {
      const isNegative = codes[at] === MINUS;
      if (isNegative) at++;
      const first = at;
      let whole = 0;
      let code = codes[at];
      for (; code >= ZERO && code <= ZERO + 9; code = codes[++at]) whole = whole * 10 + (code - ZERO);
      const markAt = at;
      if (code === marks[column] && code !== separator)
        for (code = codes[++at]; code >= ZERO && code <= ZERO + 9; code = codes[++at])
          whole = whole * 10 + (code - ZERO);
      const end = at;
      for (; code !== separator && code !== NEWLINE; code = codes[++at]) if (code === QUOTE) return -1;
      if ((code === NEWLINE) !== (column === marks.length - 1)) return -1;

      const decimals = end > markAt ? end - markAt - 1 : 0;
      // A mark before three digits could separate thousands.
      const isSimple =
        end === at && markAt > first && end - first <= EXACT_DIGITS && decimals !== 3 && end !== markAt + 1;
      if (column === 0 && !isDigit(codes[start]) && !(end === at && markAt > first)) return -1;
      if (isSimple && decimals > 0) marked[column]++;
      numbers[firstCell + column] = isSimple
        ? (isNegative ? -whole : whole) / POWERS_OF_TEN[decimals]
        : Number.NaN;
      ends[firstCell + column] = at++;
    }
    return at;
  }
}
