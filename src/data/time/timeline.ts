import { PLACEHOLDER_YEAR } from "../cells/dates";
import { findColumn } from "../dataset";
import { InputError } from "../input-error";
import type { ReadSettings } from "../read-settings";
import { ask, type Report } from "../report";
import type { Scan } from "../sheet/scan";
import type { Field } from "../sheet/sheet";
import { best, countWhere, isPresent, isRising } from "../statistics";
import { quoted, quotedNames } from "../wording";
import { DAY, isLeapYear } from "./calendar";
import { addTimes, dayCandidates, type Timeline, timeFields } from "./candidates";
import { settleDateOrders } from "./date-order";
import { holdsTimesOfDay, namesMonths, partsByPlace, TIME_PARTS } from "./parts";
import { distinctCount, regularity } from "./step";
import { UTC } from "./zone";

/** More candidates than this are not worth comparing. */
const MAX_CANDIDATES = 4;

export function findTimeline(sheet: Scan, settings: ReadSettings, report: Report): Timeline | null {
  const verdicts = settleDateOrders(sheet.fields, settings.dateOrder, report);
  const fields = sheet.fields.filter((field) => !(settings.legacyTypes && namesMonths(field)));
  const timeline = settings.time
    ? chosenTimeline(sheet.fields, settings.time)
    : detectTimeline({ ...sheet, fields });
  if (!timeline) return null;
  report.timeColumns = timeline.fields.map(({ name }) => name);
  if (timeline.note) report.notes.push(timeline.note);
  const verdict = verdicts.get(timeline.fields[0]);
  report.dateOrder = verdict?.order ?? null;
  if (verdict?.doubt) ask(report, "dateOrder", verdict.doubt);
  if (!timeline.hasYear) supplyYears(timeline.instants, sheet.fileStarts);
  return timeline;
}

function chosenTimeline(fields: Field[], names: string[]): Timeline | null {
  if (names.length === 0) return null;
  const chosen = names.map((name) => {
    const field = findColumn(fields, name);
    if (field) return field;
    throw new InputError(
      `There is no column ${quoted(name)} to take the time from. The columns are ${quotedNames(fields.map((other) => other.name))}.`,
    );
  });
  const [first] = chosen;
  if (chosen.length === 1 && first.kind === "timeOfDay") {
    return {
      instants: first.values.map((time) => Date.UTC(PLACEHOLDER_YEAR, 0) + time),
      fields: chosen,
      zone: UTC,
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
    `No time can be read from ${quotedNames(names)}. Choose a date, a date and a time of day, or a year, month, day and hour in that order.`,
  );
}

function detectTimeline({ fields, rowCount }: Scan): Timeline | null {
  const timelines = dayCandidates(fields, false)
    .filter(({ instants }) => isRising(instants) || countWhere(instants, isPresent) * 2 >= rowCount)
    .slice(0, MAX_CANDIDATES)
    .map((days) => addTimes(days, timeFields(days, fields)))
    .filter(({ isDoubtful, instants }) => !isDoubtful || advances(instants));
  // The finest and most regular wins.
  return best(timelines, ({ instants }) => Math.log(distinctCount(instants)) + regularity(instants)) ?? null;
}

/** Whether the rows mostly advance through time, as a series or one series after another does. */
function advances(instants: Float64Array): boolean {
  const rises = countWhere(instants, (instant, row) => instant > instants[row - 1]);
  const falls = countWhere(instants, (instant, row) => instant < instants[row - 1]);
  // In a file sorted by time, a run of equal times must be as long as the others: one row per station.
  const runs = Math.max(rises, falls) + 1;
  return runs >= 0.8 * instants.length || (rises * falls === 0 && runs > 1 && instants.length % runs === 0);
}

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
