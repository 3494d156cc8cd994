import { EXACT_DIGITS, isDigit, POWERS_OF_TEN } from "../cells/numbers";

const [NEWLINE, MINUS, ZERO] = [..."\n-0"].map((sign) => sign.charCodeAt(0));

/**
 * The fast path for most of a large file: ASCII lines with no quotes, each of the table's width and starting with a
 * number or a date. Making a string of every cell is half the cost of reading, so simple numbers are read in place.
 */
export class PlainRows {
  count = 0;
  /** Row by row. NaN for a cell that must be read as text. */
  numbers = new Float64Array(0);
  /** For each column, how many of those numbers have a decimal mark. */
  readonly marked: Int32Array;
  private text = "";
  private bytes = new Uint8Array(0);
  private ends = new Int32Array(0);
  private readonly encoder = new TextEncoder();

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
    if (!text.endsWith("\n") || text.includes('"')) return false;
    if (text.length > this.bytes.length) {
      const room = 2 * text.length;
      [this.bytes, this.ends, this.numbers] = [
        new Uint8Array(room),
        new Int32Array(room),
        new Float64Array(room),
      ];
    }
    const { read, written } = this.encoder.encodeInto(text, this.bytes);
    if (read !== text.length || written !== read) return false;
    this.text = text;
    this.count = 0;
    this.marked.fill(0);
    for (let at = 0; at < written; this.count++) {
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
    const { bytes, numbers, ends, marks, marked, separator } = this;
    let at = start;
    for (let column = 0; column < marks.length; column++) {
      const isNegative = bytes[at] === MINUS;
      if (isNegative) at++;
      const first = at;
      let whole = 0;
      let code = bytes[at];
      for (; code >= ZERO && code <= ZERO + 9; code = bytes[++at]) whole = whole * 10 + (code - ZERO);
      const markAt = at;
      if (code === marks[column] && code !== separator)
        for (code = bytes[++at]; code >= ZERO && code <= ZERO + 9; code = bytes[++at])
          whole = whole * 10 + (code - ZERO);
      const end = at;
      while (code !== separator && code !== NEWLINE) code = bytes[++at];
      if ((code === NEWLINE) !== (column === marks.length - 1)) return -1;

      const decimals = end > markAt ? end - markAt - 1 : 0;
      // A mark before three digits could separate thousands.
      const isSimple =
        end === at && markAt > first && end - first <= EXACT_DIGITS && decimals !== 3 && end !== markAt + 1;
      if (column === 0 && !isDigit(bytes[start]) && !(end === at && markAt > first)) return -1;
      if (isSimple && decimals > 0) marked[column]++;
      numbers[firstCell + column] = isSimple
        ? (isNegative ? -whole : whole) / POWERS_OF_TEN[decimals]
        : Number.NaN;
      ends[firstCell + column] = at++;
    }
    return at;
  }
}
