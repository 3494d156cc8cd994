import { parseNumber } from "../cells/numbers";
import type { Report } from "../report";
import { isPresent } from "../statistics";
import { quoted } from "../wording";
import type { Field } from "./sheet";

/** A single capital with no space before it is likelier part of a label, such as seat 12A. */
const UNIT = /(?<=\d)(?: [\p{L}°][\p{L}\p{N}°/]{0,7}|[\p{Ll}°][\p{L}²³/]{0,7}|\p{Lu}\p{L}{1,3})$/u;

/** Reads a text field as numbers if each of its cells is a number with the same unit, such as `5.2 kg`. */
export function stripUnit(field: Field, rowCount: number, report: Report): Field {
  const { kind, levels, values, name } = field;
  const unit = kind === "text" && values.length === rowCount ? UNIT.exec(levels[0] ?? "")?.[0] : undefined;
  if (!unit || levels.length < 2 || !levels.every((level) => level.endsWith(unit))) return field;
  const figures = levels.map((level) => level.slice(0, -unit.length));
  const readings = [".", ","] as const;
  const numbers = (report.decimal === "." ? readings : readings.toReversed())
    .map((decimal) => figures.map((figure) => parseNumber(figure, decimal)))
    .find((all) => all.every(isPresent));
  if (!numbers) return field;
  report.notes.push(`The cells of column ${quoted(name)} were read as numbers of ${unit.trim()}.`);
  return { ...field, kind: "number", values: values.map((code) => numbers[code] ?? Number.NaN), levels: [] };
}
