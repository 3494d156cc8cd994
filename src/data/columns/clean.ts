import { counted } from "../../math/format";
import { TRACES } from "../cells/kinds";
import { parseNumber } from "../cells/numbers";
import type { ReadSettings } from "../read-settings";
import { type Report, reportMissing } from "../report";
import type { Field } from "../sheet/sheet";
import { matchSigns } from "../sheet/signs";
import { countWhere, extent, isPresent } from "../statistics";
import { quoted } from "../wording";
import { choicesFor } from "./choices";
import { isCeiling, isCustomary, isSentinel } from "./sentinels";

const RAIN_NAME = /(?<![a-z])rain|precip|prcp|snow|niederschlag|lluvia|pluie|雨|降水/i;

/** Replaces the values that pass `test`, and counts them. */
function replace(values: Float64Array, test: (value: number) => boolean, replacement = Number.NaN): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    if (!test(values[row])) continue;
    values[row] = replacement;
    count++;
  }
  return count;
}

/** Rainfall is named so, or is never negative and mostly nothing. */
function isRainfall({ name, values }: Field): boolean {
  if (RAIN_NAME.test(name)) return true;
  const dry = countWhere(values, (value) => value === 0 || Math.abs(value) === Infinity);
  return dry * 2 > countWhere(values, isPresent) && !values.some((value) => value < 0 && value > -99);
}

function settleTraces(field: Field, isRain: boolean, report: Report): void {
  for (const [spelling, code] of TRACES) {
    const count = replace(field.values, (value) => value === code, isRain ? 0 : Number.NaN);
    if (!isRain) reportMissing(report, [field.name], spelling, count);
    else if (count > 0)
      report.notes.push(
        `${spelling} in ${quoted(field.name)} was read as 0, no measurable rain (${counted(count, "cell")}).`,
      );
  }
}

/** Settles traces, and blanks sentinels and the values that the settings rule out. Works in place. */
export const clean = (fields: Field[], settings: ReadSettings, report: Report): void =>
  cleanLike(
    fields.map((field) => [field, field]),
    settings,
    report,
  );

/** Cleans the first field of each pair, judging by the second: itself, or the training table's. */
export function cleanLike(pairs: [Field, Field][], settings: ReadSettings, report: Report): void {
  const numbers = (spellings: string[] = []): number[] =>
    spellings.map((text) => parseNumber(text, text.includes(",") ? report.decimal : ".")).filter(isPresent);
  const kept = numbers(settings.keep);
  const models = pairs.map(([, model]) => model);
  for (const [index, { type, missing, min, max }] of choicesFor(models, settings).entries()) {
    const [field, model] = pairs[index];
    const { name, kind, values } = field;
    if (kind !== "number") continue;
    if (field !== model && type !== "unused" && !settings.legacyRules) matchSigns(field, model, report);
    const blank = (code: number, keepable: boolean): void =>
      reportMissing(
        report,
        [name],
        String(code),
        replace(values, (value) => value === code),
        keepable,
      );
    for (const code of numbers(missing)) blank(code, false);
    let extremes = extent(values);
    if (extremes[0] === -Infinity || extremes[1] === Infinity) {
      settleTraces(field, isRainfall(model), report);
      extremes = extent(values);
    }
    const isApart = (value: number): boolean => !kept.includes(value) && isSentinel(value, model.values);
    const isCap = (value: number): boolean =>
      model.mayBeCapped === true && !RAIN_NAME.test(name) && isCeiling(value, model.values);
    const isCode = (value: number): boolean =>
      model.sentinels?.includes(value) || (isApart(value) && !isCap(value));
    if (field === model) {
      for (let code = extremes.find(isCode); code !== undefined; code = extent(values).find(isCode)) {
        blank(code, true);
        field.sentinels = [...(field.sentinels ?? []), code];
      }
      const [, top] = extremes;
      if (isApart(top) && isCap(top) && values.includes(top))
        report.notes.push(
          `${top} in ${quoted(name)} was kept as a ceiling, since the column is mostly 0. If it means “unknown”, add it to the missing values.`,
        );
    } else for (const code of [...new Set(values.filter(isCustomary))].filter(isCode)) blank(code, true);
    if (min === -Infinity && max === Infinity) {
      if (field === model && !field.sentinels) field.extremes = extremes;
      continue;
    }
    const outside = replace(values, (value) => value < min || value > max);
    reportMissing(report, [name], `outside the range of ${name}`, outside);
  }
}
