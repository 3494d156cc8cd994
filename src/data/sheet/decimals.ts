import { isCustomary } from "../columns/sentinels";
import type { Decimal, Separator } from "../read-settings";
import { ask, type Report } from "../report";
import { quoted } from "../wording";
import { type Marks, otherMark } from "./marks";

/** A column of numbers, and the decimal mark that it was read with. */
export interface MarkedColumn {
  name: string;
  marks: Marks;
  decimal: Decimal;
}

/** A number this many times 1.360 is about as near to 1360; one a hundred times it is much nearer. */
const FAR = 30;
const VERY_FAR = 100;

export function provenMark(columns: Marks[]): Decimal | undefined {
  const lead = columns.reduce((sum, { proof }) => sum + proof["."] - proof[","], 0);
  if (lead === 0) return undefined;
  return lead > 0 ? "." : ",";
}

/** Points separate thousands only where semicolons separate cells. */
const mayGroup = (mark: Decimal, separator: Separator): boolean => mark === "," || separator === ";";

const certainSizes = ({ certain }: Marks): number[] =>
  certain.filter((value) => !isCustomary(value)).map(Math.abs);

/** Whether a column with no proof runs like 980, 1,360, 875: only numbers far below the rest would have decimals. */
function groupsWholeNumbers(marks: Marks, mark: Decimal, separator: Separator): boolean {
  if (!marks.ambiguous[mark] || marks.ambiguous[otherMark(mark)] || !mayGroup(mark, separator)) return false;
  const sizes = certainSizes(marks);
  return (
    !provenMark([marks]) && new Set(sizes).size > 1 && Math.max(...sizes) > VERY_FAR * marks.asDecimals.least
  );
}

/** A column's decimal mark. One that shows none takes the file's `usual` one. */
export const markOf = (marks: Marks, usual: Decimal, separator: Separator): Decimal =>
  provenMark([marks]) ?? (groupsWholeNumbers(marks, usual, separator) ? otherMark(usual) : usual);

/** Whether the ambiguous numbers, read as decimals, are unlike the rest of their column. */
function areOddAsDecimals(marks: Marks): boolean {
  const sizes = certainSizes(marks);
  const { least, greatest, arePadded } = marks.asDecimals;
  if (sizes.length === 0) return false;
  // What writes 3 for 3.000 does not write 1.360 for 1.36.
  return provenMark([marks])
    ? Math.min(...sizes) > FAR * greatest
    : arePadded || Math.max(...sizes) > FAR * least;
}

const cellIn = (cell: string, name: string): string => `${quoted(cell)} in column ${quoted(name)}`;
const OPEN = "could have a decimal mark or a thousands separator";

/** Asks about the ambiguous numbers that their own column casts doubt on, and notes a mix of marks. */
export function reportMarks({ name, marks, decimal }: MarkedColumn, report: Report): void {
  const { proof, ambiguous, grouped } = marks;
  const other = otherMark(decimal);
  const [asDecimal, asThousands] = [ambiguous[decimal], ambiguous[other]];
  if (proof[other] > 0) {
    const unsure = asThousands ?? (grouped[decimal] && asDecimal);
    if (unsure) {
      const message = `${cellIn(unsure, name)} ${OPEN}, as the column mixes points and commas. Write its numbers one way, or set the decimal mark to leave out those that do not fit.`;
      ask(report, "decimal", message);
    } else report.notes.push(`Column ${quoted(name)} mixes decimal points and commas, and both were read.`);
  } else if (asDecimal && mayGroup(decimal, report.separator) && areOddAsDecimals(marks)) {
    const message = `${cellIn(asDecimal, name)} ${OPEN}: as a decimal it is unlike the rest of its column. Remove the thousands separators or, if there are none, set the decimal mark to ${quoted(decimal)}.`;
    ask(report, "decimal", message);
  } else if (asThousands && other === report.decimal && groupsWholeNumbers(marks, other, report.separator))
    report.notes.push(
      `${cellIn(asThousands, name)} was read as thousands, to fit the whole numbers around it.`,
    );
}

/** Reports the file's decimal mark, and what the file leaves open about it. */
export function reportDecimal(columns: MarkedColumn[], chosen: Decimal | undefined, report: Report): void {
  const settled = chosen ?? provenMark(columns.map(({ marks }) => marks));
  report.decimal = settled ?? ".";
  const followers = columns.flatMap((column) => {
    const { ambiguous } = column.marks;
    const example = ambiguous[","] ?? ambiguous["."];
    return example && !provenMark([column.marks]) ? [{ ...column, example }] : [];
  });
  if (!settled && followers.length > 0) reportUnsettled(followers[0].example, followers[0].name, report);
  if (!chosen) for (const column of columns) reportMarks(column, report);

  const shown = new Set(columns.flatMap(({ marks }) => provenMark([marks]) ?? []));
  for (const { name, marks, decimal, example } of followers) {
    const reading = `${cellIn(example, name)} was read ${example.includes(decimal) ? "as a decimal" : "as thousands"}`;
    if (chosen && groupsWholeNumbers(marks, chosen, report.separator))
      report.notes.push(`${reading}, as set, though the whole numbers around it suggest thousands.`);
    else if (!chosen && shown.size > 1 && decimal === settled)
      report.notes.push(`${reading}, but the other columns differ in their decimal marks. Check it.`);
  }
}

function reportUnsettled(example: string, name: string, report: Report): void {
  const { separator } = report;
  const hasComma = example.includes(",");
  // Spreadsheets that write decimal commas separate with semicolons or tabs, never with commas.
  if (separator === ";" || separator === "\t" || (separator !== "," && hasComma))
    ask(
      report,
      "decimal",
      `${cellIn(example, name)} ${OPEN}, and nothing in the file tells which. Set the decimal mark.`,
    );
  else if (hasComma)
    report.notes.push(`The comma of ${cellIn(example, name)} was read as a thousands separator.`);
}
