import type { Decimal } from "../read-settings";
import type { Report } from "../report";
import { isPresent } from "../statistics";
import { quoted } from "../wording";
import { markOf, reportMarks } from "./decimals";
import { Marks } from "./marks";
import type { Field } from "./sheet";

/** A single capital with no space before it is likelier part of a label, such as seat 12A. */
const UNIT = /(?<=\d)(?: [\p{L}°][\p{L}\p{N}°/]{0,7}|[\p{Ll}°][\p{L}²³/]{0,7}|\p{Lu}\p{L}{1,3})$/u;

/** Reads a text field as numbers if each of its cells is a number with the same unit, such as `5.2 kg`. */
export function stripUnit(field: Field, chosen: Decimal | undefined, report: Report): Field {
  const { kind, levels, name } = field;
  const unit = kind === "text" && !field.hasMoreLevels ? UNIT.exec(levels[0] ?? "")?.[0] : undefined;
  if (!unit || levels.length < 2 || !levels.every((level) => level.endsWith(unit))) return field;
  const figures = levels.map((level) => level.slice(0, -unit.length));
  const marks = new Marks();
  if (!figures.every((figure) => isPresent(marks.read(figure, report.decimal)))) return field;
  const decimal = chosen ?? markOf(marks, report.decimal, report.separator);
  if (!chosen) reportMarks({ name, marks, decimal }, report);
  report.notes.push(`The cells of column ${quoted(name)} were read as numbers of ${unit.trim()}.`);
  const numbers = figures.map((figure) => marks.read(figure, decimal));
  const values = field.values.map((code) => numbers[code] ?? Number.NaN);
  return { ...field, kind: "number", values, levels: [], unit: { text: unit.trim(), decimal } };
}
