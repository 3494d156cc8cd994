import { type CellKind, isValue, kindOf } from "../cells/kinds";
import { countWhere, mode } from "../statistics";

/** One of a file's first rows, with the counts that tell names from data. */
export interface Line {
  cells: string[];
  kinds: CellKind[];
  filled: number;
  /** Values among the value columns. */
  values: number;
  /** Words among the value columns. */
  words: number;
}

export interface Survey {
  lines: Line[];
  /** The usual number of cells in a row of data. */
  width: number;
  /** The columns that hold numbers or times. */
  valueColumns: number[];
}

const UNITS_AND_TYPES = [
  /[([].*[)\]]|[-=_:+ ]+/,
  /.{0,6}[°%µμ²³].{0,6}|\w{1,4}\/\w{1,4}/,
  /(?:yy|dd|mm|hh)[-ymdhs/.: ]+/,
  /deg\w* ?[cf]?|pp[mbt]|[kcm]?[mg]|[hk]?pa|mbar|k?wh?|units?|usd|eur/,
  /string|text|number|numeric|(?:int|float)\d*|integer|double|continuous|discrete|\d+[sdn]/,
];
const ANNOTATION = new RegExp(`^(?:${UNITS_AND_TYPES.map(({ source }) => source).join("|")})$`, "i");

/** Names such as `x` and `T` look like flags, and count as words here. */
export const isWord = (kind: CellKind | undefined, cell: string): boolean =>
  kind === "word" || cell === "T" || (kind === "doubt" && !/^[-<>\d]/.test(cell));

export const isComment = (cells: string[]): boolean => /^#(?: |$)/.test(cells[0]);

export const distinctWords = ({ cells, kinds }: Line): number =>
  new Set(cells.filter((cell, column) => isWord(kinds[column], cell))).size;

/** A row of units, types or dashes. */
export const isAnnotation = ({ cells, filled }: Line): boolean =>
  countWhere(cells, (cell) => ANNOTATION.test(cell)) * 2 > filled;

/** Describes trimmed rows, of which the first `skipped` are known not to be data. */
export function survey(rows: string[][], skipped: number): Survey {
  const kinds = rows.map((row) => row.map(kindOf));
  const valued = kinds.filter(
    (row, index) => index >= skipped && row.some(isValue) && !isComment(rows[index]),
  );
  // The later rows are the likelier to be data.
  const later = valued.slice(Math.floor(valued.length / 3));
  const width = mode((later.length > 0 ? later : kinds).map((row) => row.length)) ?? 0;
  const holdsValues = (column: number): boolean =>
    countWhere(later, (row) => isValue(row[column])) > countWhere(later, (row) => row[column] === "word");
  const valueColumns = Array.from({ length: width }, (_, column) => column).filter(holdsValues);
  const lines = rows.map((cells, index) => ({
    cells,
    kinds: kinds[index],
    filled: countWhere(cells, (cell) => cell !== ""),
    values: countWhere(valueColumns, (column) => isValue(kinds[index][column])),
    words: countWhere(valueColumns, (column) => isWord(kinds[index][column], cells[column])),
  }));
  return { lines, width, valueColumns };
}
