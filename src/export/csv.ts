import Papa from "papaparse";
import type { StreamedFile } from "./streamed-file";

export type Cell = string | number | null | undefined;

export interface Grid {
  header: string[];
  height: number;
  row(index: number): Cell[];
  /** The user's own text that any row of a long table may hold. */
  texts?: string[];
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
const CELLS_PER_PIECE = 5_000;

function written(cell: Cell): string {
  if (typeof cell !== "string") return Number.isFinite(cell) ? String(cell) : "";
  if (PLAIN.test(cell)) return cell;
  return Papa.unparse([[cell.replace(INNER_FORMULA, "$&'")]], { escapeFormulae: FORMULA });
}

const lineOf = (cells: Cell[]): string => `${cells.map(written).join()}\n`;

/** `stem.csv`. Only its first rows are written at once; the rest, a piece at a time, as they are saved. */
export function csvFile(stem: string, grid: Grid): StreamedFile {
  const band = Math.ceil(CELLS_PER_PIECE / grid.header.length);
  function rowsFrom(from: number): string {
    let lines = "";
    for (let k = from; k < Math.min(grid.height, from + band); k++) lines += lineOf(grid.row(k));
    return lines;
  }
  const [titles, first] = [lineOf(grid.header), rowsFrom(0)];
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
