import { isValue } from "../cells/kinds";
import { parseNumber } from "../cells/numbers";
import { countWhere, isPresent } from "../statistics";
import { isAnnotation, type Line } from "./lines";

// Above two columns, a key and its value have the shape of a header or of data, so only the key can tell.
const KEY_OF_TEXT =
  /^(?:(?:station|site|location|dataset|project|file)(?: name)?|(?:data )?source|title|author|operator|description|licen[cs]e|notes?|comments?|\w+ed by) ?:?$/i;
const KEY_OF_VALUE =
  /^(?:year|lat(?:itude)?|lon(?:g|gitude)?|elevation|altitude|height|units?|version|\w+ (?:id|code)|(?:start|end)(?: date)?|(?:exported|created|generated|downloaded|updated)(?: on| at)?) ?:?$/i;

const hasKey = ({ cells: [key], filled }: Line): boolean =>
  filled === 2 && (KEY_OF_TEXT.test(key) || KEY_OF_VALUE.test(key) || key.endsWith(":"));

/** Whether lines that look like data are mostly keys and their values, such as `Year,2003`. */
export const areMetadata = (lines: Line[]): boolean => countWhere(lines, hasKey) * 2 > lines.length;

/** Whether the first column could hold stations or the like: as words, as codes or as places along a line. */
function couldBeLabels(body: Line[]): boolean {
  if (countWhere(body, ({ kinds }) => kinds[0] === "date") * 2 > body.length) return false;
  const numbers = body
    .map(({ cells: [cell] }) => parseNumber(cell, cell.includes(".") ? "." : ","))
    .filter(isPresent);
  return numbers.every(Number.isInteger) || !numbers.some((number, row) => number < numbers[row - 1]);
}

/** The candidates for a header of two columns, nearest first, less those that are metadata about the `body`. */
export function withoutMetadata(candidates: Line[], body: Line[]): Line[] {
  const isCertain = (line: Line): boolean =>
    hasKey(line) && (KEY_OF_TEXT.test(line.cells[0]) ? !couldBeLabels(body) : isValue(line.kinds[1]));
  const nearest = candidates.findIndex(isCertain);
  if (nearest < 0) return candidates;
  const isLikely = (line: Line, index: number): boolean =>
    line.values > 0 ||
    (index > nearest && KEY_OF_TEXT.test(line.cells[0])) ||
    (hasKey(line) && (isAnnotation(line) || line.cells[0].endsWith(":")));
  return candidates.filter((line, index) => !isCertain(line) && !isLikely(line, index));
}
