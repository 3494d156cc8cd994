import { kindOf } from "../cells/kinds";
import { withoutUnit } from "../cells/numbers";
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
/** Such as 900 sq ft and 1.6L, which formats 1 and 2 did not know. */
const OTHER_UNIT = /(?<=\d) ?(?:sq|cu|fl)\.? ?\p{L}+\.?$|(?<=\d\.\d+)\p{Lu}$/iu;

/** The unit that every figure among the levels has, as the first one writes it. */
function sharedUnit(levels: string[], isLegacy = false): string | undefined {
  if (isLegacy) {
    const unit = UNIT.exec(levels[0] ?? "")?.[0];
    return unit && levels.length > 1 && levels.every((level) => level.endsWith(unit))
      ? unit.trim()
      : undefined;
  }
  const measured = levels.filter((level) => /^\P{L}*\d.*\p{L}/u.test(level));
  const [first = ""] = measured;
  const unit = (UNIT.exec(first) ?? OTHER_UNIT.exec(first))?.[0].trim();
  const isShared =
    unit && measured.length > 1 && measured.every((level) => withoutUnit(level, unit) !== level);
  return isShared ? unit : undefined;
}

/** Reads a text field as numbers if all of them have the same unit, as in `5.2 kg`. `null kg` and `unknown` are missing. */
export function stripUnit(
  field: Field,
  { decimal: chosen, legacyRules }: ReadSettings,
  report: Report,
): Field {
  const { kind, levels, name } = field;
  if (kind !== "text" || field.hasMoreLevels) return field;
  const unit = sharedUnit(levels, legacyRules);
  if (!unit) return field;
  const figures = levels.map((level) => withoutUnit(level, unit));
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
  report.notes.push(`The cells of column ${quoted(name)} were read as numbers of ${unit}.`);
  const numbers = figures.map((figure) => marks.read(figure, decimal));
  const values = field.values.map((code) => numbers[code] ?? Number.NaN);
  return { ...field, kind: "number", values, levels: [], unit: { text: unit, decimal } };
}
