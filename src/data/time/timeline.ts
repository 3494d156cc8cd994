import { DAY, isLeapYear, PLACEHOLDER_YEAR } from "../cells/dates";
import { nameKey } from "../dataset";
import { InputError } from "../input-error";
import type { ReadSettings } from "../read-settings";
import type { Report } from "../report";
import type { Scan } from "../sheet/scan";
import type { Field } from "../sheet/sheet";
import { allPresent, best, countWhere, isPresent, isRising } from "../statistics";
import { listed, quoted } from "../wording";
import { settleDateOrders } from "./date-order";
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
import { intervals, regularity } from "./step";

/** Each row's time, and the fields that gave it. */
export interface Timeline {
  instants: Float64Array;
  fields: Field[];
  offset: number;
  hasYear: boolean;
  note?: string;
  /** True for numbers that could be a measurement, such as a model's year or a lap time. */
  isDoubtful?: boolean;
}

/** More candidates than this are not worth comparing. */
const MAX_CANDIDATES = 4;

export function findTimeline(sheet: Scan, settings: ReadSettings, report: Report): Timeline | null {
  const verdicts = settleDateOrders(sheet.fields, settings.dateOrder, report);
  const timeline = settings.time ? chosenTimeline(sheet.fields, settings.time) : detectTimeline(sheet);
  if (!timeline) return null;
  report.timeColumns = timeline.fields.map(({ name }) => name);
  if (timeline.note) report.notes.push(timeline.note);
  const verdict = verdicts.get(timeline.fields[0]);
  report.dateOrder = verdict?.order ?? null;
  if (verdict?.doubt) report.questions.push({ setting: "dateOrder", message: verdict.doubt });
  if (!timeline.hasYear) supplyYears(timeline.instants, sheet.fileStarts);
  return timeline;
}

function chosenTimeline(fields: Field[], names: string[]): Timeline | null {
  if (names.length === 0) return null;
  const chosen = names.map((name) => {
    const field = fields.find((other) => nameKey(other.name) === nameKey(name));
    if (field) return field;
    throw new InputError(
      `There is no column ${quoted(name)} to take the time from. The columns are ${listed(fields.map((other) => other.name))}.`,
    );
  });
  const [first] = chosen;
  if (chosen.length === 1 && first.kind === "timeOfDay") {
    return {
      instants: first.values.map((time) => Date.UTC(PLACEHOLDER_YEAR, 0) + time),
      fields: chosen,
      offset: 0,
      hasYear: false,
    };
  }
  const timelines = dayCandidates(chosen, true).map((days) => {
    const rest = chosen.filter((field) => !days.fields.includes(field));
    return addTimes(days, rest[0] && holdsTimesOfDay(rest[0]) ? [rest[0]] : partsByPlace(rest, TIME_PARTS));
  });
  const whole = timelines.find((timeline) => timeline.fields.length === chosen.length);
  if (whole) return whole;
  throw new InputError(
    `No time can be read from ${listed(names)}. Choose a date, a date and a time of day, or a year, month, day and hour in that order.`,
  );
}

function detectTimeline({ fields, rowCount }: Scan): Timeline | null {
  const timelines = dayCandidates(fields, false)
    .filter(({ instants }) => isRising(instants) || countWhere(instants, isPresent) * 2 >= rowCount)
    .slice(0, MAX_CANDIDATES)
    .map((days) => addTimes(days, timeFields(days, fields)))
    .filter(({ isDoubtful, instants }) => !isDoubtful || advances(instants));
  return (
    best(timelines, ({ instants }) => Math.log1p(intervals(instants).length) + regularity(instants)) ?? null
  );
}

/** Whether the rows mostly advance through time, as a series or one series after another does. */
function advances(instants: Float64Array): boolean {
  const rises = countWhere(instants, (instant, row) => instant > instants[row - 1]);
  const falls = countWhere(instants, (instant, row) => instant < instants[row - 1]);
  // In a file sorted by time, a run of equal times must be as long as the others: one row per station.
  const runs = Math.max(rises, falls) + 1;
  return runs >= 0.8 * instants.length || (rises * falls === 0 && runs > 1 && instants.length % runs === 0);
}

/** Every way to get a day, or a whole instant, out of the fields. */
function dayCandidates(fields: Field[], isChosen: boolean): Timeline[] {
  const parts = dayParts(fields, isChosen);
  const candidates = fields.flatMap((field): Timeline[] => {
    if (field.dates)
      return [
        { instants: field.values, fields: [field], offset: field.dates.offset, hasYear: field.dates.hasYear },
      ];
    const numeric = parts.length > 1 && parts.includes(field) ? undefined : numericDates(field, isChosen);
    if (!numeric) return [];
    const note = `The numbers in column ${quoted(field.name)} were read as ${numeric.description}.`;
    return [
      {
        instants: numeric.instants,
        fields: [field],
        offset: 0,
        hasYear: true,
        note,
        isDoubtful: numeric.needsName,
      },
    ];
  });
  if (parts.length > 1) {
    const instants = daysFrom(parts);
    const isEveryDayReal = instants.every(
      (instant, row) => isPresent(instant) || parts.some(({ values }) => !isPresent(values[row])),
    );
    if (isEveryDayReal || parts[0].isNamed)
      candidates.push({ instants, fields: parts, offset: 0, hasYear: true });
  }
  return candidates;
}

function dayParts(fields: Field[], isChosen: boolean): Field[] {
  const named =
    best(
      [partsByName(fields, DAY_PARTS), partsByName(fields, ["year", "dayOfYear"])],
      (parts) => parts.length,
    ) ?? [];
  if (named.length > 1) return named;
  if (isChosen) return partsByPlace(fields, DAY_PARTS);
  // Without names that we know, only three neighbours that tick like a calendar will do.
  const runs = fields.map((_, start) => partsByPlace(fields.slice(start, start + 3), DAY_PARTS));
  return (
    runs.find(
      (run) =>
        run.length === 3 &&
        allPresent(run[0].values, (year) => year >= 1800 && year <= 2200) &&
        regularity(daysFrom(run)) > 0.8,
    ) ?? []
  );
}

/** The fields that tell apart the rows of one day. Daily rows need none: their times are such as sunrise. */
function timeFields(days: Timeline, fields: Field[]): Field[] {
  const others = fields.filter((field) => !days.fields.includes(field));
  const following = fields.slice(fields.indexOf(days.fields[days.fields.length - 1]) + 1);
  const times = [...following, ...others].filter(holdsTimesOfDay);
  const named = partsByName(others, TIME_PARTS);
  const placed = days.fields.length === 3 ? partsByPlace(following, ["hour"]) : [];
  if (times.length + named.length + placed.length === 0) return [];
  const dayCount = intervals(days.instants).length + 1;
  const isDaily = allPresent(days.instants, (instant) => (instant + days.offset) % DAY === 0);
  if (!isDaily || dayCount * 1.2 > days.instants.length) return [];

  if (times.length > 0) return [times[0]];
  if (named.length > 0) return named;
  return intervals(withTimes(days.instants, placed)).length + 1 >= 0.95 * days.instants.length &&
    regularity(withTimes(days.instants, placed)) > 0.8
    ? placed
    : [];
}

const addTimes = (days: Timeline, times: Field[]): Timeline => ({
  ...days,
  instants: withTimes(days.instants, times),
  fields: [...days.fields, ...times],
});

/** Gives each file without a year one of its own, in place: a leap year only if it has 29 February. */
function supplyYears(instants: Float64Array, fileStarts: number[]): void {
  const leapDay = Date.UTC(PLACEHOLDER_YEAR, 1, 29);
  let year = PLACEHOLDER_YEAR;
  let previousEnd = Infinity;
  for (const [index, start] of fileStarts.entries()) {
    const own = instants.subarray(start, fileStarts[index + 1]);
    const isLeap = own.some((instant) => instant >= leapDay && instant < leapDay + DAY);
    if (own[0] <= previousEnd) year++;
    while (isLeap && !isLeapYear(year)) year++;
    previousEnd = own[own.length - 1];
    own.set(
      own.map((instant) =>
        new Date(instant).setUTCFullYear(year + new Date(instant).getUTCFullYear() - PLACEHOLDER_YEAR),
      ),
    );
  }
}
