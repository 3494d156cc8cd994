import { counted } from "../../math/format";
import type { Clock } from "../dataset";
import type { Report } from "../report";
import { countWhere, isPresent, isRising } from "../statistics";
import type { Timeline } from "./candidates";
import { describeStep, findStep, intervals, stepsIn } from "./step";

/** Finds the step, and notes what is irregular about the times. */
export function toClock({ instants, offset, hasYear }: Timeline, { notes }: Report): Clock {
  const all = intervals(instants);
  const step = findStep(all);
  const isTidy = isRising(instants);
  const timed = isTidy ? instants.length : countWhere(instants, isPresent);
  const gaps = countWhere(all, (interval) => interval !== step.size && stepsIn(interval, step) !== 1);
  const falls = isTidy ? 0 : countWhere(instants, (instant, row) => instant < instants[row - 1]);
  if (!hasYear) notes.push("The dates have no year.");
  if (falls * 2 > all.length)
    notes.push("The rows are not oldest first. A forecast puts them in time order.");
  if (gaps > 0) notes.push(`The times advance by ${describeStep(step, 1)}, with ${counted(gaps, "gap")}.`);
  if (timed > all.length + 1)
    notes.push(`The time of an earlier row recurs in ${counted(timed - all.length - 1, "row")}.`);
  if (timed < instants.length)
    notes.push(`A forecast leaves out ${counted(instants.length - timed, "row")} with no time.`);
  return { instants, step, offset, hasYear };
}
