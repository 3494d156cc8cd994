import { type CellKind, isValue, kindOf } from "../cells/kinds";
import type { Separator } from "../read-settings";
import { best, countWhere, mode } from "../statistics";

/** Where the table lies among a file's first rows. */
export interface Frame {
  /** Index of the header, or -1. */
  header: number;
  /** Index of the first row of data. */
  start: number;
  /** The usual number of cells in a row of data. */
  width: number;
  /** The columns that hold numbers or times. */
  valueColumns: number[];
}

interface Line {
  cells: string[];
  kinds: CellKind[];
  filled: number;
  /** Values and words among the value columns. */
  values: number;
  words: number;
}

const LONGEST_PREAMBLE = 100;
const COMMENT = /^#(?: |$)/;
const UNIT_OR_TYPE =
  /^(?:[([].*[)\]]|[-=_:+ ]+|.{0,6}[°%µμ²³].{0,6}|\w{1,4}\/\w{1,4}|(?:yy|dd|mm|hh)[-ymdhs/.: ]+|deg\w* ?[cf]?|pp[mbt]|[kcm]?[mg]|[hk]?pa|mbar|k?wh?|units?|usd|eur|string|text|number|numeric|(?:int|float)\d*|integer|double|continuous|discrete|\d+[sdn])$/i;

/** The first of `length` cells that count hours, from 0 or from 1, as `0`, `01`, `H01` or `1:00`; or -1. */
export function hourRunStart(cells: string[], length: number): number {
  const hours = cells.map((cell) =>
    Number(/^(?:h|he|hr|hour)?[ _]?(\d\d?)(?::00(?::00)?|\.0+|h|時|时)?$/i.exec(cell)?.[1]),
  );
  return hours.findIndex(
    (first, start) =>
      first <= 1 &&
      countWhere(hours.slice(start, start + length + 1), (hour, step) => hour === first + step) === length &&
      hours[start + length - 1] === first + length - 1,
  );
}

/** Names such as `x` and `T` look like flags, and count as words here. */
const isWord = (kind: CellKind | undefined, cell: string): boolean =>
  kind === "word" || cell === "T" || (kind === "doubt" && !/^[-<>\d]/.test(cell));

/** Finds the table among trimmed rows. `headerRow` is the setting of that name. */
export function findFrame(rows: string[][], headerRow: number | undefined, separator: Separator): Frame {
  const kinds = rows.map((row) => row.map(kindOf));
  const valued = rows
    .map((_, index) => index)
    .filter(
      (index) => index >= (headerRow ?? 0) && kinds[index].some(isValue) && !COMMENT.test(rows[index][0]),
    );
  // The later rows are the likelier to be data.
  const later = valued.slice(Math.floor(valued.length / 3));
  const width = mode(later.map((index) => rows[index].length)) ?? mode(rows.map((row) => row.length)) ?? 0;
  const valueColumns = Array.from({ length: width }, (_, column) => column).filter(
    (column) =>
      countWhere(later, (index) => isValue(kinds[index][column])) >
      countWhere(later, (index) => kinds[index][column] === "word"),
  );
  const lines = rows.map(
    (cells, index): Line => ({
      cells,
      kinds: kinds[index],
      filled: countWhere(cells, (cell) => cell !== ""),
      values: countWhere(valueColumns, (column) => isValue(kinds[index][column])),
      words: countWhere(valueColumns, (column) => isWord(kinds[index][column], cells[column])),
    }),
  );
  const firstData = findData(lines, width);
  const header =
    headerRow === undefined ? findHeader(lines, firstData, valueColumns, separator) : headerRow - 1;
  let start = header < 0 && headerRow === undefined ? firstData : header + 1;
  while (header >= 0 && start < lines.length && isBelowHeader(lines[start], start < firstData)) start++;
  return { header, start, width, valueColumns };
}

const isBelowHeader = (line: Line, isAboveData: boolean): boolean =>
  line.filled === 0 || (isAboveData && line.values === 0 && (line.words > 0 || isAnnotation(line)));

/** The first row of data, passing over blocks of metadata that hold numbers too. */
function findData(lines: Line[], width: number): number {
  const isData = (line: Line): boolean =>
    line.values > line.words && line.cells.length * 2 > width && !COMMENT.test(line.cells[0]);
  let first = lines.findIndex(isData);
  if (first < 0) return Math.min(1, lines.length);
  for (let index = first + 1; index < Math.min(lines.length, first + LONGEST_PREAMBLE); index++) {
    const line = lines[index];
    const isNames =
      (line.words > line.values && distinctWords(line) * 2 > line.filled) || hourRunStart(line.cells, 24) > 0;
    if (!isNames || lines.slice(0, index).some(({ cells }) => cells.join() === line.cells.join())) continue;
    const above = lines.slice(first, index).filter(isData);
    const below = countWhere(lines, (other, at) => at > index && isData(other));
    const isOtherShape = above.every(
      ({ filled, cells }) => filled * 2 <= line.filled || cells.length !== width,
    );
    const isSetApart = lines[index - 1].filled === 0 && line.values === 0 && below > above.length;
    if (below > 0 && line.filled * 2 > width && (isOtherShape || isSetApart)) {
      first = isData(line) ? index : lines.findIndex((other, at) => at > index && isData(other));
    }
  }
  return first;
}

const distinctWords = ({ cells, kinds }: Line): number =>
  new Set(cells.filter((cell, column) => isWord(kinds[column], cell))).size;

const isAnnotation = ({ cells, filled }: Line): boolean =>
  countWhere(cells, (cell) => UNIT_OR_TYPE.test(cell)) * 2 > filled;

/** Comments and spaced words fall into cells too, but seldom into as many as the data has. */
function isProse({ cells }: Line, width: number, separator: Separator): boolean {
  if (separator !== " ") return /^(?:# |sep=)/i.test(cells[0]) && cells.length !== width;
  return cells[0] === "#" ? cells.length !== width + 1 : Math.abs(cells.length - width) > 1;
}

function findHeader(lines: Line[], firstData: number, valueColumns: number[], separator: Separator): number {
  const first: Line | undefined = lines[firstData];
  const body = lines.slice(firstData + 1);
  const usualFill =
    mode(
      lines
        .slice(firstData)
        .map((line) => line.filled)
        .filter(Boolean),
    ) ?? 1;
  const block: number[] = [];
  for (let index = firstData - 1; index >= 0; index--) {
    const line = lines[index];
    const hasNames = block.some((below) => !isAnnotation(lines[below]) && lines[below].values === 0);
    if (line.filled === 0 && hasNames) break;
    const isWide =
      line.filled * 2 > usualFill || (line.cells[0] === "" && line.words * 2 >= valueColumns.length);
    if (isWide && distinctWords(line) > 0 && !isProse(line, (first ?? line).cells.length, separator))
      block.unshift(index);
  }
  if (first && isHeaderOfNumbers(first, body, valueColumns, block.length > 0)) return firstData;
  // Of equally good rows the first is the header, unless the rows above could be keys and their values.
  if (usualFill <= 2 || block.some((index) => lines[index].cells[0].endsWith(":"))) block.reverse();
  const merit = (line: Line): number =>
    (isAnnotation(line) ? 0.4 : 1) * Math.min(distinctWords(line), usualFill) -
    (line.words === 0 ? usualFill : 0) -
    (line.cells[0].startsWith("#") ? 0.75 : 0) -
    Math.abs(line.cells.length - (first ?? line).cells.length) / 2;
  return best(block, (index) => merit(lines[index])) ?? -1;
}

/** Whether a row that looks like data names its columns by hours, years or other numbers. */
function isHeaderOfNumbers(
  line: Line,
  body: Line[],
  valueColumns: number[],
  hasOtherHeader: boolean,
): boolean {
  if (body.length === 0) return false;
  const { cells, kinds } = line;
  const recurs = (column: number): boolean => body.some((other) => other.cells[column] === cells[column]);
  const labels = cells.map((_, column) => column).filter((column) => isWord(kinds[column], cells[column]));
  if (hourRunStart(cells, 24) >= 0 && !kinds.includes("date") && !labels.some(recurs)) return true;
  if (hasOtherHeader || labels.some(recurs)) return false;
  if (labels[0] === 0 && valueColumns[0] === 0) return true;
  const numbers = valueColumns
    .filter((column) => kinds[column] === "number")
    .map((column) => Number(cells[column]));
  const stride = numbers[1] - numbers[0];
  if (!numbers.every((number, index) => Number.isInteger(number) && number === numbers[0] + index * stride))
    return false;
  const isLabelled = labels.length > 0 || cells[0] === "";
  if (numbers[0] >= 1800 && numbers[0] <= 2100)
    return stride !== 0 && Math.abs(stride) <= 10 && (isLabelled || numbers.length > 2);
  const hasFractions = body.some((other) => other.cells.some((cell) => /\d[.,]\d/.test(cell)));
  return (
    stride === 1 &&
    (isLabelled
      ? numbers[0] <= 1 && numbers.length > 2
      : cells[0] === "0" && hasFractions && numbers.length > 2)
  );
}
