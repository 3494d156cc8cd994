import { isValue, kindOf } from "../cells/kinds";
import { parseNumber } from "../cells/numbers";
import { nameKey } from "../dataset";
import { countWhere, extent } from "../statistics";
import { isComment, isWord } from "./lines";
import type { TableFile } from "./table-file";
import { splitRows } from "./text";

const filledCells = (row: string[]): string[] => row.map((cell) => cell.trim()).filter(Boolean);

/** The same for rows that differ only in case and padding. */
export const rowKey = (row: string[]): string => filledCells(row).join("\t").toLowerCase();

const valueCount = (row: string[]): number => countWhere(filledCells(row), (cell) => isValue(kindOf(cell)));

/** Whether a row is two or more words, all different. */
function couldBeHeader(row: string[]): boolean {
  const cells = filledCells(row);
  return (
    cells.length > 1 &&
    !isComment(cells) &&
    cells.every((cell) => isWord(kindOf(cell), cell)) &&
    new Set(cells).size === cells.length
  );
}

/** Without a header of their own, fewer rows of numbers, or far fewer than follow, are metadata and no table. */
const FEWEST_ROWS = 5;
const LEAST_SHARE = 0.1;
const FEWEST_HEADED_ROWS = 3;
/** Downloads of weather often begin with a small table of their places. */
const PLACE_NAME = /^(?:lat|lon|elev|altitude|station)/i;

const headsData = (row: string[] = []): boolean =>
  couldBeHeader(row) && !row.some((cell) => PLACE_NAME.test(cell));

/**
 * A file's first rows, cut short if a whole table ends among them, so that a later one is not taken for it.
 * Version 1 of the stored format took every small table for metadata.
 */
export function firstTable(rows: string[][], from: number, isLegacy = false): string[][] {
  let run = 0;
  let isHeaded = false;
  for (let index = from; index < rows.length; index++) {
    const row = rows[index];
    const isTable = run >= (isHeaded ? FEWEST_HEADED_ROWS : FEWEST_ROWS);
    if (isTable && couldBeHeader(row))
      return isHeaded || run >= LEAST_SHARE * (rows.length - index) ? rows.slice(0, index) : rows;
    if (run === 0) isHeaded = !isLegacy && headsData(rows[index - 1]);
    run = isTable || (valueCount(row) > 1 && !isComment(row)) ? run + 1 : 0;
  }
  return rows;
}

/** How many of the latest rows show what a table's values are like, and how many of their spans away is unlike them. */
const RECENT_ROWS = 50;
const FAR_SPANS = 3;

/** Whether a row could follow these: most of its values are of their kinds, and near them. */
function continues(recent: string[][], row: string[], valueColumns: number[]): boolean {
  const numberIn = (cell = ""): number => parseNumber(cell.trim(), ".") || parseNumber(cell.trim(), ",");
  const differs = (column: number): boolean => {
    const kind = kindOf(row[column]?.trim() ?? "");
    if (isValue(kind) && !recent.some((above) => kindOf(above[column]?.trim() ?? "") === kind)) return true;
    const [least, greatest] = extent(Float64Array.from(recent, (above) => numberIn(above[column])));
    const value = numberIn(row[column]);
    return least < greatest && Math.max(least - value, value - greatest) > FAR_SPANS * (greatest - least);
  };
  return countWhere(valueColumns, differs) * 2 < valueColumns.length;
}

/**
 * Finds where a further table starts: at a header of its own, or at the same header after an empty row or a new
 * title. A header that only comes again, as in joined files and on printed pages, starts none. Nor does a row of
 * words, such as “absent, withdrawn”, that shares no name with the header and after which the rows go on as before.
 */
export class Ending {
  /** The row at which the next table starts, once a row of its data has shown that it is one. */
  nextTable: number | undefined;
  /** What has come since the last row of data. */
  private between: "nothing" | "gap" | "title" | "page" = "nothing";
  /** Whether the last two rows of data had an empty one between them, so that another means nothing. */
  private isSpaced = false;
  private header: { rowNumber: number; names: number; mayBeData?: boolean } | undefined;
  private readonly recent: string[][] = [];
  private passedOver = "";

  constructor(
    private readonly source: TableFile,
    private readonly isTest: boolean,
  ) {}

  /** Whether a further row of data would change nothing. */
  get isSettled(): boolean {
    return !this.header && !this.nextTable && this.between === "nothing" && !this.isSpaced;
  }

  /** For lines of data that come while it is settled, in place of their rows. */
  passOver(lines: string): void {
    this.passedOver = lines;
    this.recent.length = 0;
  }

  /** Call with every row after the first of data. True for one that is, or may be, part of another table. */
  holdsBack(row: string[], rowNumber: number, isPlain: boolean): boolean {
    const { preamble, headerKey, valueColumns, width, labels } = this.source;
    if (!this.header && (isPlain || isValue(kindOf(row[valueColumns[0]]?.trim() ?? "")))) {
      this.recent[rowNumber % RECENT_ROWS] = row;
      this.isSpaced = this.between === "gap";
      this.between = "nothing";
      return false;
    }
    const cells = filledCells(row);
    const key = rowKey(row);
    const followsBreak = this.between === "title" || (this.between === "gap" && !this.isSpaced);
    if (cells.length === 0) {
      if (this.between === "nothing") this.between = "gap";
    } else if (key === headerKey) {
      if (followsBreak) this.header = { rowNumber, names: Infinity };
    } else if (preamble.has(key) || /^page \d/.test(key)) {
      if (this.between !== "title") this.between = "page";
    } else if (cells.length === 1 && width > 1) {
      if (this.between !== "page") this.between = "title";
    } else if (couldBeHeader(row)) {
      const named = countWhere(valueColumns, (column) => Boolean(row[column]?.trim()));
      const isApart = followsBreak && (named > 0 || row.length !== width);
      if (!isApart && named < Math.max(2, valueColumns.length)) return false;
      const sharesName = row.some(
        (cell, column) => labels[column] && nameKey(cell) === nameKey(labels[column]),
      );
      const mayBeData = !isApart && row.length === width && !sharesName;
      // A test row needs its prediction, whatever it holds.
      if (mayBeData && this.isTest) return false;
      this.header = { rowNumber, names: cells.length + Number(row[0].trim() === ""), mayBeData };
      return true;
    } else if (valueCount(row) > 0) {
      // Prose falls into cells too, but seldom into one for each column below it.
      const { header } = this;
      if (header && header.names >= cells.length && !(header.mayBeData && this.goesOn(row)))
        this.nextTable = header.rowNumber;
      this.header = undefined;
      this.between = "nothing";
    }
    return this.nextTable !== undefined;
  }

  private goesOn(row: string[]): boolean {
    const recent = [
      ...splitRows(this.passedOver, this.source).slice(-RECENT_ROWS),
      ...this.recent.filter(Boolean),
    ];
    return recent.length < FEWEST_HEADED_ROWS || continues(recent, row, this.source.valueColumns);
  }
}
