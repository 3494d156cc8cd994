import { localTime } from "../data/time/zone";
import { formatCount } from "../math/format";
import { hasTimeOfDay } from "../problem/building/features";
import type { Summary } from "../worker/file-jobs";
import type { ShownExamples } from "../worker/jobs/problem-jobs";

type Clock = NonNullable<Summary["clock"]>;

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** The parts of a time as the file wrote it, whatever the computer's time zone. */
function partsOf(
  instant: number,
  { zone, hasYear }: Clock,
): { year: string; month: string; day: number; time: string } {
  const date = new Date(localTime(instant, zone));
  const time = date.toISOString().slice(-13, date.getUTCSeconds() ? -5 : -8);
  return {
    year: hasYear ? ` ${date.getUTCFullYear()}` : "",
    month: MONTHS[date.getUTCMonth()],
    day: date.getUTCDate(),
    time,
  };
}

export function formatTime(instant: number, clock: Clock): string {
  if (!Number.isFinite(instant)) return "No time";
  const { year, month, day, time } = partsOf(instant, clock);
  return `${day} ${month}${year}${hasTimeOfDay(clock) ? `, ${time}` : ""}`;
}

/** Only the part that changes from tick to tick. */
export function formatTimeTick(instant: number, clock: Clock): string {
  const { year, month, day, time } = partsOf(instant, clock);
  if (time !== "00:00") return time;
  if (day !== 1) return `${day} ${month}`;
  return month === "Jan" && year ? year.trim() : month;
}

/** Which example this is: its time, row or id. */
export function describePlace(
  { axis, places, ids }: ShownExamples,
  k: number,
  clock: Summary["clock"],
): string {
  return axis === "time" && clock
    ? formatTime(places[k], clock)
    : (ids?.[k] ?? `Row ${formatCount(places[k])}`);
}

/** A moment in the user's own life, so in their own time zone. */
export const formatSavedAt = (instant: number): string =>
  new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
