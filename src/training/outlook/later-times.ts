import type { Clock } from "../../data/dataset";
import { DAY } from "../../data/time/calendar";

/** The places of the `count` steps after `last`: instants by the calendar or, without a clock, row numbers. */
export function stepsAfter(last: number, count: number, clock: Clock | null): number[] {
  if (!clock) return Array.from({ length: count }, (_, k) => last + k + 1);
  const { step, offset } = clock;
  const times: number[] = [];
  for (let k = 1; times.length < count; k++) {
    const local =
      step.unit === "month" ? monthsAfter(last + offset, k * step.size) : last + offset + k * step.size;
    const isWeekend = new Date(local).getUTCDay() % 6 === 0;
    if (!(step.workdays && isWeekend)) times.push(local - offset);
  }
  return times;
}

/** The same day of a later month. A month's last day goes to the last day. */
function monthsAfter(instant: number, months: number): number {
  const date = new Date(instant);
  const isLastDay = new Date(instant + DAY).getUTCDate() === 1;
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
  return isLastDay ? date.getTime() : date.setUTCDate(Math.min(day, date.getUTCDate()));
}
