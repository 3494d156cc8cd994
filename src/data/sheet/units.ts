import { kindOf } from "../cells/kinds";
import type { ReadSettings } from "../read-settings";
import { type Report, reportMissing } from "../report";
import { countWhere, isPresent } from "../statistics";
import { quoted } from "../wording";
import { MAX_SPELLINGS } from "./collector";
import { markOf, reportMarks } from "./decimals";
import { RARE_WORDS } from "./formats";
import { Marks } from "./marks";
import type { Field } from "./sheet";

/** A single capital with no space before it is likelier part of a label, such as seat 12A. */
const UNIT = /(?<=\d)(?: [\p{L}°][\p{L}\p{N}°/]{0,7}|[\p{Ll}°][\p{L}²³/]{0,7}|\p{Lu}\p{L}{1,3})$/u;

/** Reads a text field as numbers if all of them have the same unit, as in `5.2 kg`. `null kg` and `unknown` are missing. */
export function stripUnit(
  field: Field,
  { decimal: chosen, legacyRules }: ReadSettings,
  report: Report,
): Field {
  const { kind, levels, name } = field;
  if (kind !== "text" || field.hasMoreLevels) return field;
  const measured = levels.filter((level) => legacyRules || (/\d/.test(level) && Number(level) !== 0));
  const unit = UNIT.exec(measured[0] ?? "")?.[0];
  if (!unit || measured.length < 2 || !measured.every((level) => level.endsWith(unit))) return field;
  const figures = levels.map((level) =>
    level.endsWith(unit.trim()) ? level.slice(0, -unit.trim().length).trim() : level,
  );
  const marks = new Marks();
  const isNumber = figures.map((figure) => isPresent(marks.read(figure, report.decimal)));
  const words = figures.filter((_, code) => !isNumber[code]);
  if (words.length > (legacyRules ? 0 : MAX_SPELLINGS) || words.some((word) => /\d/.test(word))) return field;
  // A word that often recurs is a level, as Studio is among 1 bed and 2 bed.
  const isWord = figures.map((figure) => kindOf(figure) === "word");
  if (countWhere(field.values, (code) => isWord[code]) > Math.max(1, RARE_WORDS * field.values.length))
    return field;

  for (const [code, level] of levels.entries()) {
    if (!isNumber[code])
      reportMissing(
        report,
        [name],
        level,
        countWhere(field.values, (value) => value === code),
      );
  }
  const decimal = chosen ?? markOf(marks, report.decimal, report.separator);
  if (!chosen) reportMarks({ name, marks, decimal }, report);
  report.notes.push(`The cells of column ${quoted(name)} were read as numbers of ${unit.trim()}.`);
  const numbers = figures.map((figure) => marks.read(figure, decimal));
  const values = field.values.map((code) => numbers[code] ?? Number.NaN);
  return { ...field, kind: "number", values, levels: [], unit: { text: unit.trim(), decimal } };
}
