import { max } from "d3-array";
import type { Clock, Step } from "../dataset";
import { DAY } from "./calendar";
import { localTime, offsetAt } from "./zone";

/** The places of the `count` steps after the `past` ones: instants by the calendar or, without a clock, row numbers. */
export function stepsAfter(past: Float64Array, count: number, clock: Clock | null): number[] {
  const last = past[past.length - 1];
  if (!clock) return Array.from({ length: count }, (_, k) => last + k + 1);
  const { step, zone } = clock;
  const offset = offsetAt(last, zone);
  const start = last + offset;
  const dayOf = (instant: number): number => new Date(localTime(instant, zone)).getUTCDate();
  // 28 February may stand for the 28th, the 30th or a month's end. The longer months tell which.
  const day = new Date(start + DAY).getUTCDate() === 1 ? max(past, dayOf) : undefined;
  return Array.from({ length: count }, (_, k) => stepFrom(start, k + 1, step, day) - offset);
}

/** The local time `count` steps on. A monthly step lands on `day`, or on the month's last day if that is earlier. */
export function stepFrom(local: number, count: number, step: Step, day?: number): number {
  if (step.workdays) return workdaysFrom(local, count);
  if (step.unit !== "month") return local + count * step.size;
  const date = new Date(local);
  const wanted = day ?? date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + count * step.size + 1, 0);
  return date.setUTCDate(Math.min(wanted, date.getUTCDate()));
}

function workdaysFrom(local: number, count: number): number {
  // A working day that falls on Sunday is Monday's midnight, written in UTC.
  const sinceMonday = Math.max(0, new Date(local).getUTCDay() - 1);
  return local + (count + 2 * Math.floor((sinceMonday + count) / 5)) * DAY;
}
