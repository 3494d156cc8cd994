import { isValue, kindOf } from "../cells/kinds";
import { SEPARATORS } from "../limits";
import type { Separator } from "../read-settings";
import { best, countWhere, mode } from "../statistics";
import { splitRows } from "./text";

const JUDGED_ROWS = 30;
const JUDGED_LENGTH = 16_000;

/** Excel's hint, on a first line of its own. */
const SEPARATOR_HINT = /^"?sep=(.)"?[,;\t]*$/im;

/** The separator that cuts the rows most evenly and leaves the most characters in whole numbers and dates. */
export function detectSeparator(text: string): Separator {
  const hint = SEPARATOR_HINT.exec(text.slice(0, text.indexOf("\n")))?.[1];
  const hinted = SEPARATORS.find((separator) => separator === hint);
  if (hinted) return hinted;
  // One named column of numbers, whose commas are therefore not separators.
  if (/^[^\d,;\t|\n][^,;\t|\n]*(?:\n+-?\d+(?:,\d+)?)+\n*$/.test(text.slice(0, 2000).replace(/[,-]$/, "")))
    return ";";
  // The last lines are the likeliest to be data.
  const lines = text.slice(text.lastIndexOf("\n", text.length - JUDGED_LENGTH) + 1).replace(/^# .*\n/gm, "");
  // One column of times, each with a space before its hour.
  if (
    lines
      .trim()
      .split("\n")
      .slice(1)
      .every((line) => kindOf(line.trim()) === "date") &&
    /\d \d\d?:/.test(lines)
  )
    return ",";
  const present = SEPARATORS.filter((separator) => separator === "," || lines.includes(separator));
  const scores = present.map((separator) => fitness(splitRows(lines, { separator }), separator));
  if (scores.some(Boolean)) return present[scores.indexOf(Math.max(...scores))];
  // In a table of text alone, spaces are within cells.
  const marks = present.filter((separator) => separator !== " ");
  return best(marks, (separator) => evenWidth(splitRows(lines, { separator }))) ?? ",";
}

/** The number of cells that nearly all rows have, or 0. */
function evenWidth(rows: string[][]): number {
  const width = mode(rows.map((row) => row.length)) ?? 0;
  return countWhere(rows, (row) => row.length === width) >= 0.9 * rows.length ? width : 0;
}

function fitness(allRows: string[][], separator: Separator): number {
  const stride = Math.ceil(allRows.length / JUDGED_ROWS);
  const judged = allRows.filter((_, index) => index % stride === stride - 1);
  const rows = judged
    .map((row) => ({ width: row.length, read: valueLength(row) }))
    .filter(({ read }) => read > 0);
  const width = mode(rows.map((row) => row.width)) ?? 0;
  const filled = judged.filter((row) => row.some(Boolean));
  const mostlyWhole = countWhere(filled, (row) => row.length === 1) * 2 > filled.length;
  if (width < 2 || (separator === " " && mostlyWhole)) return 0;
  const total = rows.reduce((sum, row) => sum + row.read * (row.width === width ? 1 : 0.5), 0);
  // Spaces also occur inside cells, so they must win clearly.
  return (total / judged.length) * (separator === " " ? 0.8 : 1);
}

function valueLength(row: string[]): number {
  return row.reduce((sum, cell) => sum + (isValue(kindOf(cell.trim())) ? cell.trim().length : 0), 0);
}
