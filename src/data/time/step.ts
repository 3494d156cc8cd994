import { counted } from "../../math/format";
import type { Step } from "../dataset";
import { countWhere, isPresent, isRising, mode, sortedPresent } from "../statistics";
import { DAY, HOUR, MINUTE, SECOND } from "./calendar";

const MEAN_MONTH = 30.436875 * DAY;
/** February is 8% short of the mean month. */
const MONTH_SLACK = 0.11;
/** Allows for a logger's jitter, and for the 23-hour day when clocks change. */
const STEP_SLACK = 0.1;
/** From the Thursday before Easter to the Tuesday after. */
const LONGEST_BREAK = 5;

/** The intervals between the distinct instants, in time order. */
export function intervals(instants: Float64Array): Float64Array {
  const sorted = isRising(instants) ? instants : sortedPresent(instants);
  const found = new Float64Array(sorted.length);
  let count = 0;
  for (let row = 1; row < sorted.length; row++) {
    if (sorted[row] > sorted[row - 1]) found[count++] = sorted[row] - sorted[row - 1];
  }
  return found.subarray(0, count);
}

export const distinctCount = (instants: Float64Array): number => intervals(instants).length + 1;

function wholeMultiple(interval: number, unit: number, slack: number): number {
  const multiple = Math.round(interval / unit);
  return multiple > 0 && Math.abs(interval - multiple * unit) <= slack * unit ? multiple : Number.NaN;
}

export const stepLength = ({ unit, size }: Step): number => (unit === "month" ? size * MEAN_MONTH : size);

/** How many steps an interval spans, or NaN if not a whole number. */
export function stepsIn(interval: number, step: Step): number {
  const slack = step.unit === "month" ? MONTH_SLACK / step.size : STEP_SLACK;
  const steps = wholeMultiple(interval, stepLength(step), slack);
  return step.workdays && steps <= LONGEST_BREAK ? 1 : steps;
}

/** The middle of the largest group of like intervals, the shortest if tied, rounded if a clock drifts. */
function usualInterval(sorted: Float64Array): number {
  let group = sorted.subarray(0, 0);
  for (let start = 0, end = 0; start < sorted.length; start++) {
    while (sorted[end] <= sorted[start] * (1 + 2 * STEP_SLACK)) end++;
    if (end - start > group.length) group = sorted.subarray(start, end);
  }
  const middle = group[Math.floor((group.length - 1) / 2)] ?? DAY;
  if (group[0] === group.at(-1)) return middle;
  const rounded = [DAY, HOUR, MINUTE, SECOND].map((unit) => Math.round(middle / unit) * unit);
  return rounded.find((size) => Math.abs(size - middle) <= 0.02 * middle) ?? middle;
}

const JUDGED_INTERVALS = 2000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The usual interval, in months if the calendar explains the intervals better. */
export function findStep(all: Float64Array): Step {
  // Multiples of the golden ratio spread over the file without falling in step with a daily or weekly pattern.
  const spread = (_: number, index: number): number =>
    all[Math.floor(((index * GOLDEN_RATIO) % 1) * all.length)];
  const judged = (
    all.length > JUDGED_INTERVALS ? new Float64Array(JUDGED_INTERVALS).map(spread) : all.slice()
  ).sort();
  const size = usualInterval(judged);
  if (size < 27 * DAY) return { unit: "millisecond", size };
  const months = judged.map((interval) => wholeMultiple(interval, MEAN_MONTH, MONTH_SLACK)).filter(isPresent);
  const isFixed = judged.length > 2 && size < 360 * DAY && judged.every((interval) => interval % size === 0);
  const isMonthly = months.length >= 0.9 * judged.length && !isFixed;
  return isMonthly ? { unit: "month", size: mode(months) ?? 1 } : { unit: "millisecond", size };
}

/** The share of the intervals that are exactly one step. */
export function regularity(instants: Float64Array): number {
  const all = intervals(instants);
  const step = findStep(all);
  return countWhere(all, (interval) => stepsIn(interval, step) === 1) / Math.max(all.length, 1);
}

const UNITS: Record<Step["unit"], [string, number][]> = {
  month: [
    ["year", 12],
    ["month", 1],
  ],
  millisecond: [
    ["day", DAY],
    ["hour", HOUR],
    ["minute", MINUTE],
    ["second", SECOND],
  ],
};

/** `count` steps in the step's own unit: "9 hours", "45 minutes", "2 months". */
export function describeStep({ unit, size, workdays }: Step, count: number): string {
  if (workdays) return counted(count, "working day");
  const [name, length] = UNITS[unit].find(([, length]) => size % length === 0) ?? [unit, 1];
  return counted((size * count) / length, name);
}
