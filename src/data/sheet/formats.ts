import type { Decimal, Separator } from "../read-settings";
import type { Collector, Format } from "./collector";
import { markOf, provenMark } from "./decimals";
import type { FieldKind } from "./sheet";

function kindFrom({ kinds }: Collector): FieldKind {
  const { number, date, timeOfDay, word, doubt, trace } = kinds;
  // A time such as 10.10.10 also reads as a date, but a date such as 25.10.10 is no time.
  if (timeOfDay > word + number && timeOfDay * 2 >= date) return "timeOfDay";
  if (date > word + number) return "date";
  if (number === 0) return word + doubt > 0 && trace <= 10 * (word + doubt) ? "text" : "number";
  return number >= word + date && (number + trace) * 10 >= doubt ? "number" : "text";
}

export const holdsNumbers = (collector: Collector): boolean => kindFrom(collector) === "number";

/** Each column's format, from all that was seen of it. */
export function formatsFrom(
  collectors: Collector[],
  chosen: Decimal | undefined,
  separator: Separator,
): Format[] {
  const usual = provenMark(collectors.filter(holdsNumbers).map(({ marks }) => marks)) ?? ".";
  return collectors.map((collector) => ({
    kind: kindFrom(collector),
    decimal: chosen ?? markOf(collector.marks, usual, separator),
  }));
}

/** Whether reading a column again in another format could change it. */
export function isOverturned({ format: used, marks }: Collector, format: Format): boolean {
  if (format.kind !== used.kind) return true;
  const hasMarks = Object.keys(marks.ambiguous).length + marks.proof["."] + marks.proof[","] > 0;
  return format.kind === "number" && hasMarks && format.decimal !== used.decimal;
}
