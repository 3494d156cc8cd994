import { counted } from "../../math/format";
import { nameKey } from "../dataset";
import { InputError } from "../input-error";
import { checkTableSize } from "../limits";
import type { ReadSettings, Separator } from "../read-settings";
import { countWhere } from "../statistics";
import { quoted } from "../wording";
import { findBounds, type TableBounds } from "./bounds";
import { detectSeparator } from "./separator";
import { type Head, splitRows } from "./text";

/** A file whose shape is known from its first rows. */
export interface TableFile extends TableBounds {
  file: File;
  separator: Separator;
  /** The header's cells, "" where a column has no name. */
  labels: string[];
  /** The labels made unique and never empty. */
  names: string[];
  /** The first rows of data, trimmed. */
  sample: string[][];
  expectedRows: number;
}

const SAMPLE_ROWS = 300;

export function inspect(file: File, head: Head, settings: ReadSettings): TableFile {
  const separator = settings.separator ?? detectSeparator(head.text);
  const headRows = splitRows(head.text, separator);
  const preamble = settings.headerRow ?? headRows.findIndex(([first]) => !first.startsWith("#"));
  const rows = headRows.slice(0, preamble + SAMPLE_ROWS).map((row) => row.map((cell) => cell.trim()));
  if ((settings.headerRow ?? 0) > rows.length) {
    throw new InputError(
      `The header cannot be row ${settings.headerRow}: ${quoted(file.name)} starts with only ${counted(rows.length, "row")}.`,
    );
  }
  const bounds = findBounds(rows, settings.headerRow, separator);
  const sample = rows.slice(bounds.start).filter((row) => row.some(Boolean));
  const labels =
    bounds.header < 0
      ? Array<string>(bounds.width).fill("")
      : labelsOf(rows[bounds.header], sample, separator);
  const expectedRows = Math.ceil((headRows.length * file.size) / head.bytes);
  checkTableSize(expectedRows, labels.length);
  return {
    ...bounds,
    width: labels.length,
    file,
    separator,
    labels,
    names: uniqueNames(labels),
    sample,
    expectedRows,
  };
}

function labelsOf(header: string[], sample: string[][], separator: Separator): string[] {
  const labels = header.map((cell) => cell.replace(/\s+/g, " "));
  // A comment sign before the first name is dropped, but "#" and "# of rooms" are names.
  if (separator === " " && /^[#%]$/.test(labels[0]) && labels.length > Math.max(1, sample[0]?.length ?? 0))
    labels.shift();
  else labels[0] = labels[0].replace(/^#+ ?(?! |of |#)(?=.)/, "");
  // R leaves the row names out of the header.
  const hasRowNames =
    countWhere(sample, (row) => row.length === labels.length + 1) === sample.length &&
    sample.some((row) => row[labels.length] !== "") &&
    sample.every(([name], index) => !/^-?[\d.]+$/.test(name) || Number(name) === index + 1);
  return hasRowNames ? ["", ...labels] : labels;
}

/** Numbers each label that is an exact repeat, by its place among the labels like it. */
export function uniqueNames(labels: string[]): string[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return labels.map((label, index) => {
    const base = label || `column ${index + 1}`;
    let name = base;
    let copy = (copies.get(nameKey(base)) ?? 0) + 1;
    if (taken.has(name)) name = `${base} (${Math.max(copy, 2)})`;
    while (taken.has(name)) name = `${base} (${++copy})`;
    copies.set(nameKey(base), copy);
    taken.add(name);
    return name;
  });
}
