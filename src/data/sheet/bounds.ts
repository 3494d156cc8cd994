import type { Separator } from "../read-settings";
import { best, countWhere, mode } from "../statistics";
import { distinctWords, isAnnotation, isComment, type Line, type Survey, survey } from "./lines";
import { hourRunStart, namesByNumbers, namesHours } from "./numeric-names";

/** Where the table lies among a file's first rows. */
export interface TableBounds extends Omit<Survey, "lines"> {
  /** Index of the header, or -1. */
  header: number;
  /** Index of the first row of data. */
  start: number;
}

const LONGEST_METADATA = 100;

/** Finds the table among trimmed rows, and its header's cells. `headerRow` is the setting of that name. */
export function findBounds(
  rows: string[][],
  headerRow: number | undefined,
  separator: Separator,
): TableBounds & { headings?: string[] } {
  const surveyed = survey(rows, headerRow ?? 0);
  const { lines, width, valueColumns } = surveyed;
  const firstData = findData(surveyed);
  if (separator === "\t") {
    // Names typed with spaces, over rows pasted with tabs.
    const at = (headerRow ?? firstData) - 1;
    const names = rows[at]
      ?.join(" ")
      .trim()
      .split(/[\s,;]+/);
    if (names?.length === width && rows[at].length < width)
      return findBounds(rows.with(at, names), headerRow, separator);
  }
  const tiered = headerRow === undefined && findTiers(surveyed, firstData);
  if (tiered) return { ...tiered, start: firstData, width, valueColumns };
  const header = headerRow === undefined ? findHeader(surveyed, firstData, separator) : headerRow - 1;
  if (header < 0) return { header, start: headerRow === 0 ? 0 : firstData, width, valueColumns };

  if (headerRow === undefined && holdsLevels(lines[header], lines.slice(header + 1), valueColumns))
    return { header: -1, start: header, width, valueColumns };

  const describesColumns = (line: Line): boolean =>
    line.values === 0 && (line.words > 0 || isAnnotation(line));
  let start = header + 1;
  while (lines[start]?.filled === 0 || (start < firstData && describesColumns(lines[start]))) start++;
  return { header, headings: rows[header], start, width, valueColumns };
}

/** Whether a row is data after all: it has a value if any row has, and each of its words comes again below among other cells. */
function holdsLevels({ cells, kinds, values }: Line, below: Line[], valueColumns: number[]): boolean {
  const others = below.filter((line) => line.cells.join() !== cells.join());
  const recurs = (cell: string, column: number): boolean =>
    kinds[column] !== "word" || others.some((line) => line.cells[column] === cell);
  return (values > 0 || valueColumns.length === 0) && kinds.includes("word") && cells.every(recurs);
}

const TICKER_TIER = /^(?:ticker|symbols?)$/i;

/** pandas writes a row for each tier of names, then the first column's name, if it has one, in a row of its own. */
function findTiers(
  { lines, width, valueColumns }: Survey,
  firstData: number,
): { header: number; headings: string[] } | undefined {
  const last = lines[firstData - 1];
  if (valueColumns[0] !== 0 || !last?.cells[0]) return undefined;
  const hasIndex = last.filled === 1 && last.words === 1;
  if (!hasIndex && !(TICKER_TIER.test(last.cells[0]) && lines[firstData]?.kinds[0] === "date"))
    return undefined;
  const end = firstData - Number(hasIndex);
  const isTier = (line: Line): boolean =>
    line.cells.length === width && line.cells.slice(1).every(Boolean) && !isAnnotation(line);
  const header = lines.slice(0, end).findLastIndex((line) => !isTier(line)) + 1;
  const tiers = lines.slice(header, end).map(({ cells }) => cells.slice(1));
  if (width < 2 || tiers.length < 2) return undefined;
  // A tier that is the same throughout, such as one share's ticker, tells no columns apart.
  const telling = tiers.filter((tier) => new Set(tier).size > 1);
  const names = tiers[0].map((name, column) => telling.map((tier) => tier[column]).join(" ") || name);
  return { header, headings: [hasIndex ? last.cells[0] : "Date", ...names] };
}

const looksLikeNames = (line: Line): boolean =>
  (line.words > line.values && distinctWords(line) * 2 > line.filled) || hourRunStart(line.cells, 24) > 0;

/** The first row of data, passing over blocks of metadata that hold numbers too. */
function findData({ lines, width }: Survey): number {
  const isData = ({ values, words, cells }: Line): boolean =>
    values > words && cells.length * 2 > width && !isComment(cells);
  let first = lines.findIndex(isData);
  if (first < 0) return Math.min(1, lines.length);
  for (let index = first + 1; index < Math.min(lines.length, first + LONGEST_METADATA); index++) {
    const line = lines[index];
    if (line.filled * 2 <= width || !looksLikeNames(line)) continue;
    const isRepeat = lines.slice(0, index).some(({ cells }) => cells.join() === line.cells.join());
    const above = lines.slice(first, index).filter(isData);
    const below = countWhere(lines.slice(index + 1), isData);
    const isOtherShape = above.every(
      ({ filled, cells }) => filled * 2 <= line.filled || cells.length !== width,
    );
    const isSetApart = lines[index - 1].filled === 0 && line.values === 0 && below > above.length;
    if (!isRepeat && below > 0 && (isOtherShape || isSetApart))
      first = index + lines.slice(index).findIndex(isData);
  }
  return first;
}

/** Comments and spaced words fall into cells too, but seldom into as many as the data has. */
function isProse({ cells }: Line, width: number, separator: Separator): boolean {
  if (separator !== " ") return /^(?:# |sep=)/i.test(cells[0]) && cells.length !== width;
  return cells[0] === "#" ? cells.length !== width + 1 : Math.abs(cells.length - width) > 1;
}

function findHeader({ lines, width, valueColumns }: Survey, firstData: number, separator: Separator): number {
  const fills = lines.slice(firstData).map(({ filled }) => filled);
  const usualFill = mode(fills.filter(Boolean)) ?? 1;
  const isWide = ({ filled, cells, words }: Line): boolean =>
    filled * 2 > usualFill || (cells[0] === "" && words * 2 >= valueColumns.length);

  // From the data upwards, as far as an empty row that has names below it.
  const candidates: Line[] = [];
  for (const line of lines.slice(0, firstData).reverse()) {
    if (line.filled === 0 && candidates.some((below) => !isAnnotation(below) && below.values === 0)) break;
    if (isWide(line) && distinctWords(line) > 0 && !isProse(line, width, separator)) candidates.push(line);
  }

  const [first, ...body] = lines.slice(firstData);
  if (body.length > 0 && namesHours(first, body)) return firstData;
  if (candidates.length === 0)
    return body.length > 0 && namesByNumbers(first, body, valueColumns) ? firstData : -1;

  // Of equally good rows the highest is the header, unless the higher rows could be keys and their values.
  const couldBeKeys = usualFill <= 2 || candidates.some(({ cells }) => cells[0].endsWith(":"));
  const header = best(couldBeKeys ? candidates : candidates.reverse(), (line) =>
    merit(line, usualFill, width),
  );
  return lines.indexOf(header ?? first);
}

/** A header has a different word for each column, stands over the values, and is no comment or row of units. */
function merit(line: Line, usualFill: number, width: number): number {
  const names = Math.min(distinctWords(line), usualFill) * (isAnnotation(line) ? 0.4 : 1);
  const faults = [
    line.words === 0 ? usualFill : 0,
    line.cells[0].startsWith("#") ? 0.75 : 0,
    Math.abs(line.cells.length - width) / 2,
  ];
  return faults.reduce((score, fault) => score - fault, names);
}
