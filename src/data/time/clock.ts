import { counted } from "../../math/format";
import type { Clock } from "../dataset";
import type { ReadSettings } from "../read-settings";
import type { Report } from "../report";
import { countWhere, isPresent, isRising } from "../statistics";
import { quotedNames } from "../wording";
import { DAY, HOUR } from "./calendar";
import type { Timeline } from "./candidates";
import { describeStep, findStep, intervals, stepsIn } from "./step";
import { localTime } from "./zone";

/** The last hour of Sunday may be Monday's first, in a file that writes local midnights in UTC. */
function isWeekend(localInstant: number): boolean {
  return [0, HOUR].every((shift) => new Date(localInstant + shift).getUTCDay() % 6 === 0);
}

/** Finds the step, and notes what is irregular about the times. */
export function toClock(
  { instants, fields, zone, hasYear }: Timeline,
  { notes }: Report,
  { legacyTypes, legacyRules }: ReadSettings,
): Clock {
  const all = intervals(instants);
  const step = findStep(all);
  const skipsDays =
    !legacyTypes && step.size === DAY && hasYear && all.some((interval) => interval > 1.5 * DAY);
  if (skipsDays && !instants.some((instant) => isWeekend(localTime(instant, zone)))) step.workdays = true;
  const isTidy = isRising(instants);
  const timed = isTidy ? instants.length : countWhere(instants, isPresent);
  const gaps = countWhere(all, (interval) => interval !== step.size && stepsIn(interval, step) !== 1);
  const falls = isTidy ? 0 : countWhere(instants, (instant, row) => instant < instants[row - 1]);
  if (!hasYear) notes.push("The dates have no year.");
  if (falls * 2 > all.length)
    notes.push("The rows are not oldest first. A forecast puts them in time order.");
  if (gaps > 0 || fields.length > 1 || step.workdays) {
    const origin = fields.length > 1 ? `, from ${quotedNames(fields.map(({ name }) => name))},` : "";
    const rest = gaps > 0 ? `, with ${counted(gaps, "gap")}` : "";
    notes.push(`The times${origin} advance by ${describeStep(step, 1)}${rest}.`);
  }
  if (timed > all.length + 1)
    notes.push(`The time of an earlier row recurs in ${counted(timed - all.length - 1, "row")}.`);
  if (timed < instants.length)
    notes.push(`A forecast leaves out ${counted(instants.length - timed, "row")} with no time.`);
  return { instants, step, zone: legacyRules ? zone.slice(0, 1) : zone, hasYear };
}
