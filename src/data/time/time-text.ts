import type { Clock } from "../dataset";
import { DAY, instantText, SECOND } from "./calendar";
import { stepLength } from "./step";
import { offsetAt } from "./zone";

/** An instant on the file's own clocks, in ISO order, with no time of day where the file has none. */
export function timeText(instant: number, { zone, step, hasYear }: Omit<Clock, "instants">): string | null {
  if (Number.isNaN(instant)) return null;
  const offset = offsetAt(instant, zone);
  const local = instant + offset;
  const length = stepLength(step);
  const isDate = length >= DAY && local % DAY === 0;
  const text = instantText(local, isDate ? "day" : length < SECOND ? "millisecond" : "second");
  // When the clocks go back, only the offset tells two hours apart.
  const suffix = zone.length > 1 && !isDate ? offsetText(offset) : "";
  return text.slice(hasYear ? 0 : "yyyy-".length) + suffix;
}

const offsetText = (offset: number): string =>
  (offset < 0 ? "-" : "+") + instantText(Math.abs(offset), "minute").slice(-"hh:mm".length);
