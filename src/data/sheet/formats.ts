import type { Decimal, Separator } from "../read-settings";
import type { Report } from "../report";
import { quoted } from "../wording";
import type { Collector, Format } from "./collector";
import type { FieldKind } from "./sheet";

function kindFrom({ kinds }: Collector): FieldKind {
  const { number, date, timeOfDay, word, doubt, trace } = kinds;
  // A time such as 10.10.10 also reads as a date, but a date such as 25.10.10 is no time.
  if (timeOfDay > word + number && timeOfDay * 2 >= date) return "timeOfDay";
  if (date > word + number) return "date";
  if (number === 0) return word + doubt > 0 && trace <= 10 * (word + doubt) ? "text" : "number";
  return number >= word + date && (number + trace) * 10 >= doubt ? "number" : "text";
}

function provenMark(collectors: Collector[]): Decimal | undefined {
  const lead = collectors.reduce((sum, { proof }) => sum + proof["."] - proof[","], 0);
  if (lead === 0) return undefined;
  return lead > 0 ? "." : ",";
}

const numeric = (collectors: Collector[]): Collector[] =>
  collectors.filter((collector) => kindFrom(collector) === "number");

/** Each column's format, from all that was seen of it. One that shows no decimal mark follows the others. */
export function formatsFrom(collectors: Collector[], chosen: Decimal | undefined): Format[] {
  const usual = provenMark(numeric(collectors)) ?? ".";
  return collectors.map((collector) => ({
    kind: kindFrom(collector),
    decimal: chosen ?? provenMark([collector]) ?? usual,
  }));
}

/** Whether reading a column again in another format could change it. */
export function isOverturned(collector: Collector, format: Format): boolean {
  if (format.kind !== collector.format.kind) return true;
  const hasMarks = collector.ambiguous !== undefined || collector.proof["."] + collector.proof[","] > 0;
  return format.kind === "number" && hasMarks && format.decimal !== collector.format.decimal;
}

/** Reports the decimal mark, and asks for it if nothing in the file settles it. */
export function reportDecimal(
  collectors: Collector[],
  names: string[],
  chosen: Decimal | undefined,
  report: Report,
): void {
  const columns = numeric(collectors);
  const settled = chosen ?? provenMark(columns);
  report.decimal = settled ?? ".";
  const unsure = columns.find(({ ambiguous }) => ambiguous !== undefined);
  if (settled || !unsure?.ambiguous) return;
  const subject = `${quoted(unsure.ambiguous)} in column ${quoted(names[collectors.indexOf(unsure)])}`;
  if (couldBeDecimalComma(report.separator, unsure.ambiguous)) {
    report.questions.push({
      setting: "decimal",
      message: `${subject} could have a decimal mark or a thousands separator, and nothing in the file tells which. Set the decimal mark.`,
    });
  } else if (unsure.ambiguous.includes(","))
    report.notes.push(`The comma of ${subject} was read as a thousands separator.`);
}

/** Spreadsheets that write decimal commas separate with semicolons or tabs, never with commas. */
const couldBeDecimalComma = (separator: Separator, example: string): boolean =>
  separator === ";" || separator === "\t" || (separator !== "," && example.includes(","));
