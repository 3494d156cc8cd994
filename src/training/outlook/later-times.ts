import { max } from "d3-array";
import type { Clock } from "../../data/dataset";
import { DAY } from "../../data/time/calendar";
import { localTime, offsetAt } from "../../data/time/zone";

/** The places of the `count` steps after the `past` ones: instants by the calendar or, without a clock, row numbers. */
export function stepsAfter(past: Float64Array, count: number, clock: Clock | null): number[] {
  const last = past[past.length - 1];
  if (!clock) return Array.from({ length: count }, (_, k) => last + k + 1);
  const { step, zone } = clock;
  const offset = offsetAt(last, zone);
  const start = last + offset;
  const dayOf = (instant: number): number => new Date(localTime(instant, zone)).getUTCDate();
  // 28 February may stand for the 28th, the 30th or a month's end. The longer months tell which.
  const day = (new Date(start + DAY).getUTCDate() === 1 && max(past, dayOf)) || dayOf(last);
  const times: number[] = [];
  for (let k = 1; times.length < count; k++) {
    const local = step.unit === "month" ? monthsAfter(start, k * step.size, day) : start + k * step.size;
    const isWeekend = new Date(local).getUTCDay() % 6 === 0;
    if (!(step.workdays && isWeekend)) times.push(local - offset);
  }
  return times;
}

/** That `day` of a later month, or its last if it is too short. */
function monthsAfter(instant: number, months: number, day: number): number {
  const date = new Date(instant);
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
  return date.setUTCDate(Math.min(day, date.getUTCDate()));
}
