import type { Field } from "../sheet/sheet";
import { allPresent, isPresent } from "../statistics";
import { quoted } from "../wording";
import { DAY } from "./calendar";
import { numericDates } from "./numeric-dates";
import {
  DAY_PARTS,
  daysFrom,
  holdsTimesOfDay,
  partsByName,
  partsByPlace,
  TIME_PARTS,
  withTimes,
} from "./parts";
import { distinctCount, regularity } from "./step";
import { localTime, UTC, type Zone } from "./zone";

/** Each row's time, and the fields that gave it. */
export interface Timeline {
  instants: Float64Array;
  fields: Field[];
  zone: Zone;
  hasYear: boolean;
  note?: string;
  /** True for numbers that could be a measurement, such as a model's year or a lap time. */
  isDoubtful?: boolean;
}

/** Columns without names that we know must tick like a clock for this share of the rows. */
const REGULAR_SHARE = 0.8;

/** Every way to get a day, or a whole instant, out of the fields. `isChosen` says that the user named them. */
export function dayCandidates(fields: Field[], isChosen: boolean): Timeline[] {
  const parts = dayParts(fields, isChosen);
  const singles = fields
    .filter((field) => !parts.includes(field))
    .flatMap((field) => fromField(field, isChosen) ?? []);
  return parts.length > 0
    ? [...singles, { instants: daysFrom(parts), fields: parts, zone: UTC, hasYear: true }]
    : singles;
}

function fromField(field: Field, isChosen: boolean): Timeline | undefined {
  const { dates, values, name } = field;
  if (dates) return { instants: values, fields: [field], zone: dates.zone, hasYear: dates.hasYear };
  const numeric = numericDates(field, isChosen);
  if (!numeric) return undefined;
  const { instants, description, needsName } = numeric;
  const note = `The numbers in column ${quoted(name)} were read as ${description}.`;
  return { instants, fields: [field], zone: UTC, hasYear: true, note, isDoubtful: needsName };
}

/** Two or three fields that together give the day, or none. */
function dayParts(fields: Field[], isChosen: boolean): Field[] {
  const calendar = partsByName(fields, DAY_PARTS);
  const ordinal = calendar.length < 3 ? partsByName(fields, ["year", "dayOfYear"]) : [];
  const given = [ordinal, calendar, isChosen ? partsByPlace(fields, DAY_PARTS) : []].find(
    (parts) => parts.length > 1,
  );
  return (
    given ??
    fields
      .map((_, start) => partsByPlace(fields.slice(start, start + 3), DAY_PARTS))
      .find(ticksLikeCalendar) ??
    []
  );
}

function ticksLikeCalendar(run: Field[]): boolean {
  if (run.length < 3 || !allPresent(run[0].values, (year) => year >= 1800 && year <= 2200)) return false;
  const days = daysFrom(run);
  return days.every(isPresent) && regularity(days) > REGULAR_SHARE;
}

export const isDaily = ({ instants, zone }: Timeline): boolean =>
  allPresent(instants, (instant) => localTime(instant, zone) % DAY === 0);

/** The fields that tell apart the rows of one day. Daily rows need none: their times are such as sunrise. */
export function timeFields(days: Timeline, fields: Field[]): Field[] {
  const { instants } = days;
  const others = fields.filter((field) => !days.fields.includes(field));
  const following = fields.slice(fields.indexOf(days.fields[days.fields.length - 1]) + 1);
  const time = [...following, ...others].find(holdsTimesOfDay);
  const known = time ? [time] : partsByName(others, TIME_PARTS);
  const found = known.length > 0 || days.fields.length < 3 ? known : partsByPlace(following, ["hour"]);
  if (found.length === 0 || !isDaily(days) || distinctCount(instants) * 1.2 > instants.length) return [];
  if (found === known) return found;
  const hourly = withTimes(instants, found);
  return distinctCount(hourly) > REGULAR_SHARE * instants.length && regularity(hourly) > REGULAR_SHARE
    ? found
    : [];
}

export const addTimes = (days: Timeline, times: Field[]): Timeline => ({
  ...days,
  instants: withTimes(days.instants, times),
  fields: [...days.fields, ...times],
});
