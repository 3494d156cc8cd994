import { isAnswer } from "../cells/answers";
import type { Choice } from "../columns/choices";
import type { ReadSettings, Separator } from "../read-settings";
import { type Collector, type Format, MAX_SPELLINGS } from "./collector";
import { markOf, provenMark } from "./decimals";
import type { FieldKind } from "./sheet";

/** No instrument flags a reading of this size. */
const LARGE = 100_000;

/**
 * Whether the letters after a column's numbers stand for thousands and millions. They must be its only flags, and M
 * or B alone could be one. The same letter on every number is a unit.
 */
function isShortened({ suffixes, signs, kinds, marks }: Collector): boolean {
  if (kinds.short === 0 || suffixes.has(0)) return false;
  if (signs.size > 0) return true;
  return suffixes.has(3)
    ? suffixes.size > 1 || kinds.number > 0
    : marks.certain.some((value) => value >= LARGE);
}

/** The kind of most of a column's cells. */
function commonKind(collector: Collector): FieldKind {
  const { date, timeOfDay, word, trace, short } = collector.kinds;
  const read = isShortened(collector) ? short : 0;
  const [number, doubt] = [collector.kinds.number + read, collector.kinds.doubt + short - read];
  // A time such as 10.10.10 also reads as a date, but a date such as 25.10.10 is no time.
  if (timeOfDay > word + number && timeOfDay * 2 >= date) return "timeOfDay";
  if (date > word + number) return "date";
  if (number === 0) return word + doubt > 0 && trace <= 10 * (word + doubt) ? "text" : "number";
  return number >= word + date && (number + trace) * 10 >= doubt ? "number" : "text";
}

/** Words rarer than this are slips, whatever they say. */
export const RARE_WORDS = 0.05;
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

/** Whether a column writes yes and no in words as well as with 1 and 0. */
const mixesAnswers = (collector: Collector): boolean =>
  collector.kinds.number > 0 &&
  collector.words.size > 0 &&
  [...collector.words].every(isAnswer) &&
  collector.isBinary;

function kindFrom(collector: Collector, { type }: Choice, isLegacy = false): FieldKind {
  const { number, word, doubt, trace, date, short } = collector.kinds;
  if (type === "number" && (number > 0 || isShortened(collector))) return "number";
  if (type === "category") return number > 0 && word + doubt + trace + date + short === 0 ? "number" : "text";
  return !isLegacy && mixesLabels(collector) ? "text" : commonKind(collector);
}

/** Each column's format, from all that was seen of it. */
export function formatsFrom(
  collectors: Collector[],
  choices: Choice[],
  { decimal, legacyTypes, legacyRules }: ReadSettings,
  separator: Separator,
): Format[] {
  const answers = collectors.map(
    (collector, column) => !legacyRules && choices[column].type !== "category" && mixesAnswers(collector),
  );
  const kinds = collectors.map((collector, column) =>
    answers[column] ? "number" : kindFrom(collector, choices[column], legacyTypes),
  );
  const numeric = collectors.filter((_, column) => kinds[column] === "number");
  const usual = provenMark(numeric.map(({ marks }) => marks)) ?? ".";
  return collectors.map((collector, column) => ({
    kind: kinds[column],
    decimal: decimal ?? markOf(collector.marks, usual, separator),
    isShortened: isShortened(collector),
    readsAnswers: answers[column],
  }));
}

/** Whether reading a column again in another format could change it. */
export function isOverturned({ format: used, marks, kinds, words }: Collector, format: Format): boolean {
  if (format.kind !== used.kind) return true;
  if (kinds.short > 0 && format.kind === "number" && format.isShortened !== used.isShortened) return true;
  if (words.size > 0 && format.readsAnswers !== used.readsAnswers) return true;
  const hasMarks = Object.keys(marks.ambiguous).length + marks.proof["."] + marks.proof[","] > 0;
  return format.kind === "number" && hasMarks && format.decimal !== used.decimal;
}
