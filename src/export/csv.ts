import Papa from "papaparse";
import type { Work } from "../math/work";
import type { ExportFile } from "./source";

export type Cell = string | number | null | undefined;

export interface Grid {
  header: string[];
  height: number;
  row(index: number): Cell[];
}

// What starts a formula, as OWASP lists it. PapaParse's own pattern misses one that has a line break in it.
const SIGN = "[=+\\-@＝＋－＠]";
const FORMULA = new RegExp(`^(?:[\\t\\r\\n]|[\\s"]*${SIGN})`);
/** A spreadsheet that splits at semicolons or tabs ignores our quotes, and starts a cell inside one of ours. */
const INNER_FORMULA = new RegExp(`[;\\t\\r\\n](?=(?:[^\\S\\t\\r\\n]|")*${SIGN})`, "g");
/** Excel reads a file as UTF-8 only after this mark. Files of plain ASCII go without, for the sake of scripts. */
const BYTE_ORDER_MARK = "\uFEFF";
const CELLS_PER_SLICE = 5_000;
/** Well below the longest string that a browser can hold. */
const MAX_CHARACTERS = 200_000_000;

function safeCell(cell: Cell): Cell {
  if (typeof cell === "string") return cell.replace(INNER_FORMULA, "$&'");
  return Number.isFinite(cell) ? cell : null;
}

const toLines = (rows: Cell[][]): string =>
  `${Papa.unparse(
    rows.map((row) => row.map(safeCell)),
    { escapeFormulae: FORMULA, newline: "\n" },
  )}\n`;

/** `stem.csv`. What one string cannot hold goes on in `stem-2.csv` and so on, each with the header. */
export function* csvFiles(stem: string, grid: Grid, longest = MAX_CHARACTERS): Work<ExportFile[]> {
  const header = toLines([grid.header]);
  const band = Math.ceil(CELLS_PER_SLICE / grid.header.length);
  const files = [{ name: `${stem}.csv`, text: header }];
  for (let from = 0; from < grid.height; from += band) {
    if (files[files.length - 1].text.length > longest)
      files.push({ name: `${stem}-${files.length + 1}.csv`, text: header });
    const length = Math.min(band, grid.height - from);
    files[files.length - 1].text += toLines(Array.from({ length }, (_, k) => grid.row(from + k)));
    yield from / grid.height;
  }
  return files.map(({ name, text }) => ({
    name,
    text: /\P{ASCII}/u.test(text) ? BYTE_ORDER_MARK + text : text,
  }));
}
