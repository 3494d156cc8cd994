import { isWord, type Line } from "./lines";

const HOUR_NAME = /^(?:h|he|hr|hour)?[ _]?(\d\d?)(?::00(?::00)?|\.0+|h|時|时)?$/i;

/** The first of exactly `length` cells that count hours from 0 or 1, as `0`, `01`, `H01` or `1:00`; or -1. */
export function hourRunStart(cells: string[], length: number): number {
  const hours = cells.map((cell) => Number(HOUR_NAME.exec(cell)?.[1]));
  const runFrom = (start: number): number => {
    let end = start;
    while (hours[end] === hours[start] + end - start) end++;
    return end - start;
  };
  return hours.findIndex((first, start) => first <= 1 && runFrom(start) === length);
}

const labelColumns = ({ cells, kinds }: Line): number[] =>
  cells.map((_, column) => column).filter((column) => isWord(kinds[column], cells[column]));

/** A word that comes again lower in its column is a level, and so no name. */
const hasLevel = (line: Line, body: Line[]): boolean =>
  labelColumns(line).some((column) => body.some(({ cells }) => cells[column] === line.cells[column]));

/** Whether a row that looks like data names the 24 hours of the rows below. */
export const namesHours = (line: Line, body: Line[]): boolean =>
  hourRunStart(line.cells, 24) >= 0 && !line.kinds.includes("date") && !hasLevel(line, body);

/** Whether a row that looks like data names the columns below by years, by a count, or by codes beside a word. */
export function namesByNumbers(line: Line, body: Line[], valueColumns: number[]): boolean {
  if (hasLevel(line, body)) return false;
  const { cells, kinds } = line;
  const labels = labelColumns(line);
  if (labels[0] === 0 && valueColumns[0] === 0) return true;

  const numbers = valueColumns
    .filter((column) => kinds[column] === "number")
    .map((column) => Number(cells[column]));
  const [first, second] = numbers;
  const stride = second - first;
  if (!numbers.every((number, index) => Number.isInteger(number) && number === first + index * stride))
    return false;
  const isLabelled = labels.length > 0 || cells[0] === "";
  const areYears = first >= 1800 && first <= 2100 && stride !== 0 && Math.abs(stride) <= 10;
  if (areYears) return isLabelled || numbers.length > 2;
  if (stride !== 1 || numbers.length < 3) return false;
  if (isLabelled) return first <= 1;
  // pandas writes 0,1,2 for columns without names, but whole numbers below make that a row like any other.
  return cells[0] === "0" && body.some((other) => other.cells.some((cell) => /\d[.,]\d/.test(cell)));
}
