import { counted } from "../../math/format";
import { nameKey } from "../dataset";
import { InputError } from "../input-error";
import { checkTableSize } from "../limits";
import type { ReadSettings, Separator } from "../read-settings";
import { countWhere } from "../statistics";
import { quoted } from "../wording";
import { arffHeader, type Declared } from "./arff";
import { findBounds, type TableBounds } from "./bounds";
import { detectSeparator } from "./separator";
import { firstTable, rowKey } from "./stacked";
import { type Dialect, type Head, SHEET_TYPE, splitRows } from "./text";

/** A file whose shape is known from its first rows. */
export interface TableFile extends TableBounds, Dialect {
  file: File;
  /** The header's cells, "" where a column has no name. */
  labels: string[];
  /** The labels made unique and never empty. */
  names: string[];
  /** For each column, what else the rows above the data call it. */
  aliases: string[][];
  declared: Declared[];
  /** The `rowKey` of the header, and of every row above the data. */
  headerKey: string;
  preamble: Set<string>;
  /** The first column that is not merely a margin. */
  firstColumn: number;
  /** The first rows of data, trimmed. */
  sample: string[][];
  expectedRows: number;
}

const SAMPLE_ROWS = 300;

export function inspect(file: File, head: Head, settings: ReadSettings): TableFile {
  const arff = arffHeader(file, head.text);
  const separator =
    (file.type === SHEET_TYPE ? "\t" : settings.separator) ?? detectSeparator(arff?.data ?? head.text);
  const dialect = { separator, isArff: arff !== undefined };
  const headerRow = settings.headerRow ?? arff?.row;
  const headRows = splitRows(head.text, dialect);
  const preamble = headerRow ?? headRows.findIndex(([first]) => !first.startsWith("#"));
  const trimmed = headRows.slice(0, preamble + SAMPLE_ROWS).map((row) => row.map((cell) => cell.trim()));
  if ((headerRow ?? 0) > trimmed.length) {
    throw new InputError(
      `The header cannot be row ${headerRow}: ${quoted(file.name)} starts with only ${counted(trimmed.length, "row")}.`,
    );
  }
  if (arff) trimmed[arff.row - 1] = arff.names;
  const rows = firstTable(trimmed, headerRow ?? 0, settings.legacyTypes);
  const { headings, ...bounds } = findBounds(rows, headerRow, separator);
  const sample = rows.slice(bounds.start).filter((row) => row.some(Boolean));
  const labels = headings ? labelsOf(headings, sample, separator) : Array<string>(bounds.width).fill("");
  const expectedRows = Math.ceil((headRows.length * file.size) / head.bytes);
  checkTableSize(expectedRows, labels.length);
  const above = (arff ? splitRows(head.text, { separator }) : rows).slice(0, bounds.start);
  const otherNames = above.map((row) => uniqueNames(row.map((cell) => cell.trim())));
  return {
    ...bounds,
    ...dialect,
    width: labels.length,
    file,
    labels,
    names: uniqueNames(labels),
    aliases: labels.map((_, column) => [
      `column ${column + 1}`,
      ...otherNames.flatMap((names) => (names.length > 1 && names[column]) || []),
    ]),
    declared: arff?.declared ?? [],
    headerKey: rowKey(rows[bounds.header] ?? []),
    preamble: new Set(above.map(rowKey)),
    firstColumn: Math.max(
      0,
      labels.findIndex((_, column) => sample.some((row) => row[column])),
    ),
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
