import type { Choice } from "../columns/choices";
import type { ReadSettings, Separator } from "../read-settings";
import { type Collector, type Format, MAX_SPELLINGS } from "./collector";
import { markOf, provenMark } from "./decimals";
import type { FieldKind } from "./sheet";

/** The kind of most of a column's cells. */
function commonKind({ kinds }: Collector): FieldKind {
  const { number, date, timeOfDay, word, doubt, trace } = kinds;
  // A time such as 10.10.10 also reads as a date, but a date such as 25.10.10 is no time.
  if (timeOfDay > word + number && timeOfDay * 2 >= date) return "timeOfDay";
  if (date > word + number) return "date";
  if (number === 0) return word + doubt > 0 && trace <= 10 * (word + doubt) ? "text" : "number";
  return number >= word + date && (number + trace) * 10 >= doubt ? "number" : "text";
}

/** Words rarer than this are slips, whatever they say. */
const RARE_WORDS = 0.05;
const FEW_NUMBERS = 12;

/**
 * Whether the words among a column's numbers are values too: codes that seldom recur, as ticket numbers are, or
 * levels beside a few numbers, as in 1, 2, Studio. A few words among many numbers only say why one is missing.
 */
export function mixesLabels(collector: Collector): boolean {
  const { number, word } = collector.kinds;
  if (commonKind(collector) !== "number" || word < 2 || word <= RARE_WORDS * (number + word)) return false;
  const words = collector.words.size;
  if (words === MAX_SPELLINGS || (words > 2 && words * 2 > word)) return true;
  const numbers = collector.distinctNumbers(FEW_NUMBERS + 1);
  return numbers <= FEW_NUMBERS && (words > 1 || numbers * 2 <= number);
}

function kindFrom(collector: Collector, { type }: Choice, isLegacy = false): FieldKind {
  const { number, word, doubt, trace, date } = collector.kinds;
  if (type === "number" && number > 0) return "number";
  if (type === "category") return number > 0 && word + doubt + trace + date === 0 ? "number" : "text";
  return !isLegacy && mixesLabels(collector) ? "text" : commonKind(collector);
}

/** Each column's format, from all that was seen of it. */
export function formatsFrom(
  collectors: Collector[],
  choices: Choice[],
  { decimal, legacyTypes }: ReadSettings,
  separator: Separator,
): Format[] {
  const kinds = collectors.map((collector, column) => kindFrom(collector, choices[column], legacyTypes));
  const numeric = collectors.filter((_, column) => kinds[column] === "number");
  const usual = provenMark(numeric.map(({ marks }) => marks)) ?? ".";
  return collectors.map(({ marks }, column) => ({
    kind: kinds[column],
    decimal: decimal ?? markOf(marks, usual, separator),
  }));
}

/** Whether reading a column again in another format could change it. */
export function isOverturned({ format: used, marks }: Collector, format: Format): boolean {
  if (format.kind !== used.kind) return true;
  const hasMarks = Object.keys(marks.ambiguous).length + marks.proof["."] + marks.proof[","] > 0;
  return format.kind === "number" && hasMarks && format.decimal !== used.decimal;
}
