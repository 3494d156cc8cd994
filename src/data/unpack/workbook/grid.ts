import { bisector } from "d3-array";
import { checkTableSize } from "../../limits";
import { gather } from "../streams";

/** Empty rows and columns are kept, so that the others have the sheet's numbers, but not thousands before a stray cell. */
const MOST_EMPTY_ROWS = 1000;
const MOST_EMPTY_COLUMNS = 20;

/** A sheet's filled cells. Its cost follows from how many rows and columns hold any, not from where they lie. */
export class Grid {
  /** Each row's cells in the order of `slots`, joined, as a string takes far less memory than a list. */
  private readonly rows: { number: number; line: string; width: number }[] = [];
  /** A place for each column, given when its first cell comes. */
  private readonly slots = new Map<number, number>();
  private cells: string[] = [];

  get rowCount(): number {
    return this.rows.length;
  }

  set(column: number, text: string): void {
    const slot = this.slots.get(column) ?? this.slots.size;
    if (slot === this.slots.size) checkTableSize(1, this.slots.set(column, slot).size);
    this.cells[slot] = text;
  }

  endRow(number: number): void {
    if (this.cells.length === 0) return;
    this.rows.push({ number, line: this.cells.join("\t"), width: this.cells.length });
    this.cells = [];
    checkTableSize(this.rows.length, this.slots.size);
  }

  /** Gives a merged cell's text, which is stored in its first row only, to the other rows beside it. */
  fillDown(column: number, firstRow: number, lastRow: number): void {
    const { rows } = this;
    const slot = this.slots.get(column);
    if (slot === undefined) return;
    const first = byNumber.left(rows, firstRow);
    const text = rows[first]?.number === firstRow && rows[first].line.split("\t")[slot];
    for (let at = first + 1; text && rows[at]?.number <= lastRow; at++) {
      const cells = rows[at].line.split("\t");
      // Merged cells cannot overlap.
      if (cells[slot]) return;
      cells[slot] = text;
      rows[at] = { number: rows[at].number, line: cells.join("\t"), width: cells.length };
    }
  }

  /** Lines of tab-separated text, padded to one width as a spreadsheet saves them. */
  file(name: string): Promise<File> {
    const layout = this.layout();
    const isInOrder = layout.every((slot, place) => slot === place);
    checkTableSize(this.rows.length, layout.length);
    return gather(name, (write) => {
      let previous = 0;
      for (const { number, line, width } of this.rows) {
        const gap = "\n".repeat(Math.max(0, Math.min(number - previous - 1, MOST_EMPTY_ROWS)));
        write(`${gap}${isInOrder ? line + "\t".repeat(layout.length - width) : rearranged(line, layout)}\n`);
        previous = number;
      }
    });
  }

  /** The slot of each column of the text, or -1 for an empty one. */
  private layout(): number[] {
    const sorted = [...this.slots].sort(([a], [b]) => a - b);
    return sorted.flatMap(([column, slot], k) => {
      const gap = column - (sorted[k - 1]?.[0] ?? -1) - 1;
      return [...Array<number>(gap > MOST_EMPTY_COLUMNS ? 1 : Math.max(gap, 0)).fill(-1), slot];
    });
  }
}

const byNumber = bisector((row: { number: number }) => row.number);

function rearranged(line: string, layout: number[]): string {
  const cells = line.split("\t");
  return layout.map((slot) => (slot < 0 ? "" : cells[slot])).join("\t");
}
