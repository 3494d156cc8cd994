import { shifted } from "../cells/numbers";
import { InputError } from "../input-error";
import type { ReadSettings } from "../read-settings";
import { ask, type Report } from "../report";
import { countWhere, extent, isPresent, quantiles } from "../statistics";
import { quoted, quotedNames } from "../wording";
import type { Field } from "./sheet";

// Numbers with different signs, or with and without a percent sign, may not be on one scale.

const usualSize = (values: Float64Array): number =>
  quantiles(
    values.map((value) => Math.abs(value) || Number.NaN),
    [0.5],
  )[0];

/** Whether bare numbers are nearer to a hundredth of the percentages than to the percentages themselves. */
const areHundredths = (bare: Float64Array, percentages: Float64Array): boolean =>
  usualSize(bare) * 10 < usualSize(percentages);

/** Brings the likes of 0.05 beside 6% to the scale that `percent` gives, or asks for it. Works in place. */
export function settlePercentages(
  field: Field,
  hasSign: Uint8Array,
  percent: ReadSettings["percent"],
  report: Report,
): void {
  const { name, values } = field;
  const bare = values.filter((value, row) => !hasSign[row] && value !== 0 && Number.isFinite(value));
  if (bare.length === 0 || percent === "percentages") return;
  const signed = values.filter((_, row) => hasSign[row] === 1);
  if (usualSize(bare) > 1 && !areHundredths(bare, signed)) return;
  if (percent === "fractions") {
    // The fewer cells take the form of the others.
    const isPercent = signed.length >= bare.length;
    for (const [row, value] of values.entries())
      if (Boolean(hasSign[row]) !== isPercent) values[row] = shifted(value, isPercent ? 2 : -2);
    if (!isPercent) field.signs = field.signs?.filter((sign) => sign !== "%");
    const example = isPercent
      ? `${bare[0]} was read as ${shifted(bare[0], 2)}%`
      : `${signed[0]}% was read as ${shifted(signed[0], -2)}`;
    report.notes.push(`Column ${quoted(name)} mixes fractions and percentages, so ${example}.`);
  } else
    ask(
      report,
      "percent",
      `Column ${quoted(name)} has percentages such as ${signed[0]}% beside numbers such as ${bare[0]}. Are those fractions or percentages?`,
      [
        { label: `${bare[0]} is ${shifted(bare[0], 2)}%`, change: { percent: "fractions" } },
        { label: `${bare[0]} is ${bare[0]}%`, change: { percent: "percentages" } },
      ],
    );
}

/** Why a column's numbers cannot be compared with each other, if they cannot. */
export function mixOfSigns({ signs = [] }: Field): string | undefined {
  if (signs.length < 2) return undefined;
  return `mixes ${signs.includes("%") ? "a currency with percentages" : "currencies"}`;
}

/** Brings a validation or test field to the scale of the training table's. Works in place. */
export function matchSigns({ name, values, signs = [] }: Field, model: Field, report: Report): void {
  const known = model.signs ?? [];
  const foreign = signs.filter((sign) => !known.includes(sign));
  if (known.length === 1 && foreign.length > 0) {
    throw new InputError(
      `Column ${quoted(name)} is in ${quoted(known[0])} for training, but in ${quotedNames(foreign)} in another file. Convert it to one currency, or set it to unused.`,
    );
  }
  const isPercent = signs.includes("%");
  if (isPercent === known.includes("%") || !values.some(isPresent)) return;
  const moved = values.map((value) => shifted(value, isPercent ? -2 : 2));
  const [least, greatest] = extent(model.values);
  const inRange = (candidate: Float64Array): number =>
    countWhere(candidate, (value) => value >= least && value <= greatest);
  const gain = inRange(moved) - inRange(values);
  const isFar = isPercent ? areHundredths(model.values, values) : areHundredths(values, model.values);
  if (gain < 0 || (gain === 0 && !isFar)) return;
  values.set(moved);
  report.notes.push(
    `In column ${quoted(name)}, ${isPercent ? "30% was read as 0.3" : "0.3 was read as 30%"} and so on, as the training file has it.`,
  );
}
