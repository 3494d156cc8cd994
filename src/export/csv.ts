import Papa from "papaparse";
import type { Work } from "../math/work";
import type { ExportFile } from "./source";

export type Cell = string | number | null | undefined;

export interface Grid {
  header: string[];
  height: number;
  row(index: number): Cell[];
}

/** PapaParse's own pattern misses a formula that has a line break in it. It never escapes a number. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@])/;
const CELLS_PER_SLICE = 5_000;
/** Well below the longest string that a browser can hold. */
const MAX_CHARACTERS = 200_000_000;

const blankUnlessFinite = (cell: Cell): Cell =>
  typeof cell === "number" && !Number.isFinite(cell) ? null : cell;

const toLines = (rows: Cell[][]): string =>
  `${Papa.unparse(
    rows.map((row) => row.map(blankUnlessFinite)),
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
  return files;
}
