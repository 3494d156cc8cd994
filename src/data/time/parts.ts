import { monthNumber } from "../cells/months";
import type { Field } from "../sheet/sheet";
import { allPresent } from "../statistics";
import { dayStart, HOUR, MINUTE, SECOND } from "./calendar";

const PARTS = {
  year: { name: /^(?:(?:calendar.)?year|yr|yy|yyyy|jahr|año|ano|année|年)$/i, least: 1000, greatest: 2999 },
  month: { name: /^(?:month|mon|mo|mm|mnth|monat|mes|mois|月)$/i, least: 1, greatest: 12 },
  day: { name: /^(?:day|dy|dd|da|day.?of.?month|tag|día|dia|jour|日)$/i, least: 1, greatest: 31 },
  dayOfYear: { name: /^(?:doy|yday|day.?of.?(?:the.?)?year|julian.?day)$/i, least: 1, greatest: 366 },
  hour: { name: /^(?:hour|hr|hh|h|time|hour.?of.?day|stunde|hora|heure|時|时)$/i, least: 0, greatest: 24 },
  minute: { name: /^(?:minute|min|mi|mn|mm(?: \(2\))?|分)$/i, least: 0, greatest: 59 },
  second: { name: /^(?:second|sec|ss|秒)$/i, least: 0, greatest: 59 },
};
export type Part = keyof typeof PARTS;

export const DAY_PARTS: Part[] = ["year", "month", "day"];
export const TIME_PARTS: Part[] = ["hour", "minute", "second"];

/** A field's numbers, months' names counting as numbers. */
const numbersOf = ({ kind, values, levels }: Field): Float64Array => {
  const months = levels.map((level) => monthNumber(level) || -1);
  return kind === "text" ? values.map((code) => months[code] ?? Number.NaN) : values;
};

function fits(field: Field, part: Part): boolean {
  const { least, greatest } = PARTS[part];
  if (field.kind !== "number" && !(field.kind === "text" && part === "month")) return false;
  return allPresent(
    numbersOf(field),
    (value) => Number.isInteger(value) && value >= least && value <= greatest,
  );
}

/** Months' names need no heading to be known. */
export const namesMonths = ({ name, levels }: Field): boolean =>
  !PARTS.month.name.test(name) && levels.length > 2 && levels.every((level) => monthNumber(level) > 0);

/** Fields for as many leading `parts` as `find` has one for. */
function leading(parts: Part[], find: (part: Part, index: number) => Field | undefined): Field[] {
  const found: Field[] = [];
  for (const [index, part] of parts.entries()) {
    const field = find(part, index);
    if (!field || !fits(field, part)) break;
    found.push(field);
  }
  return found;
}

export const partsByName = (fields: Field[], parts: Part[]): Field[] =>
  leading(
    parts,
    (part) =>
      fields.find(({ name }) => PARTS[part].name.test(name)) ??
      fields.find((field) => part === "month" && namesMonths(field)),
  );

export const partsByPlace = (fields: Field[], parts: Part[]): Field[] =>
  leading(parts, (_, index) => fields[index]);

/** Midnights from a year and perhaps a month and a day, or from a year and a day of the year. */
export function daysFrom(fields: Field[]): Float64Array {
  const [years, months, days] = fields.map(numbersOf);
  if (PARTS.dayOfYear.name.test(fields[1]?.name ?? ""))
    return years.map((year, row) => Date.UTC(year, 0, months[row]));
  return years.map((year, row) => dayStart(year, months?.[row] ?? 1, days?.[row] ?? 1));
}

/** Whether a field holds whole times of day: as such, or as numbers like 930 under an hour's name. */
export const holdsTimesOfDay = ({ kind, name, values }: Field): boolean =>
  kind === "timeOfDay" ||
  (kind === "number" &&
    (PARTS.hour.name.test(name) || /^hhmm$/i.test(name)) &&
    values.some((value) => value >= 100) &&
    allPresent(
      values,
      (value) => Number.isInteger(value) && value >= 0 && value <= 2400 && value % 100 < 60,
    ));

/** Adds a time of day, or an hour and perhaps a minute and a second. */
export function withTimes(days: Float64Array, fields: Field[]): Float64Array {
  if (fields[0]?.kind === "number" && holdsTimesOfDay(fields[0])) {
    const { values } = fields[0];
    return days.map((day, row) => day + Math.floor(values[row] / 100) * HOUR + (values[row] % 100) * MINUTE);
  }
  const units = fields[0]?.kind === "timeOfDay" ? [1] : [HOUR, MINUTE, SECOND];
  return fields.reduce(
    (instants, { values }, index) => instants.map((instant, row) => instant + values[row] * units[index]),
    days,
  );
}
