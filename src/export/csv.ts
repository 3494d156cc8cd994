import Papa from "papaparse";
import type { StreamedFile } from "./streamed-file";

export type Cell = string | number | null | undefined;

export interface Grid {
  header: string[];
  /** Left out, it is written. */
  hasHeader?: boolean;
  height: number;
  row(index: number): Cell[];
  /** The user's own text that any row of a long table may hold. */
  texts?: string[];
  /** Whether a column has ids or labels, which another program must find as they were. */
  holdsNames?(column: number): boolean;
}

// What starts a formula, as OWASP lists it. PapaParse's own pattern misses one that has a line break in it.
const SIGN = "[=+\\-@＝＋－＠]";
const FORMULA = new RegExp(`^(?:[\\t\\r\\n]|[\\s"]*${SIGN})`);
/** A spreadsheet that splits at semicolons or tabs ignores our quotes, and starts a cell inside one of ours. */
const INNER_FORMULA = new RegExp(`[;\\t\\r\\n](?=(?:[^\\S\\t\\r\\n]|")*${SIGN})`, "g");
/** Excel reads a file as UTF-8 only after this mark. Files of plain ASCII go without, for the sake of scripts. */
const BYTE_ORDER_MARK = "\uFEFF";
const NOT_ASCII = /\P{ASCII}/u;
/** Text that needs neither quotes nor escaping. */
const PLAIN = /^\w(?:[\w .:-]*\w)?$/;
/** A name such as −1 or -X0a_b starts like a formula, but can call nothing and reach no other file. */
const HARMLESS = /^[+-][\p{L}\p{N} _.+-]*$/u;
const CELLS_PER_PIECE = 5_000;

/** Whether an id or a label cannot be written exactly. */
export const isEscaped = (name: string): boolean =>
  !HARMLESS.test(name) && (FORMULA.test(name) || name.search(INNER_FORMULA) >= 0);

function written(cell: Cell, isName = false): string {
  if (typeof cell !== "string") return Number.isFinite(cell) ? String(cell) : "";
  if (PLAIN.test(cell) || (isName && HARMLESS.test(cell))) return cell;
  return Papa.unparse([[cell.replace(INNER_FORMULA, "$&'")]], { escapeFormulae: FORMULA });
}

const lineOf = (cells: Cell[], holdsNames?: Grid["holdsNames"]): string =>
  `${cells.map((cell, column) => written(cell, holdsNames?.(column))).join()}\n`;

/** `stem.csv`. Only its first rows are written at once; the rest, a piece at a time, as they are saved. */
export function csvFile(stem: string, grid: Grid): StreamedFile {
  const band = Math.ceil(CELLS_PER_PIECE / grid.header.length);
  function rowsFrom(from: number): string {
    let lines = "";
    for (let k = from; k < Math.min(grid.height, from + band); k++)
      lines += lineOf(grid.row(k), grid.holdsNames);
    return lines;
  }
  const [titles, first] = [grid.hasHeader === false ? "" : lineOf(grid.header), rowsFrom(0)];
  const needsMark = NOT_ASCII.test(titles + first) || grid.texts?.some((text) => NOT_ASCII.test(text));
  const header = needsMark ? BYTE_ORDER_MARK + titles : titles;
  return {
    name: `${stem}.csv`,
    text: header + first,
    rest: {
      header,
      count: Math.max(0, Math.ceil(grid.height / band) - 1),
      piece: (k) => rowsFrom((k + 1) * band),
    },
  };
}
