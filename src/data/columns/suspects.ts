import { greatest, max, sum } from "d3-array";
import { counted, formatNumber, roundTo } from "../../math/format";
import { magnitude, powerOfTen } from "../../math/portable";
import type { Clock, Column } from "../dataset";
import type { Field } from "../sheet/sheet";
import { countWhere, extent, isPresent, quantiles } from "../statistics";
import { DAY } from "../time/calendar";
import { describeStep, stepLength } from "../time/step";
import { adjacentRows, type MissingRule, plateaus, rowsUnder } from "./rules";

/** Readings that may be faults, with the rule that would treat just those as missing. */
export interface Suspect {
  rule: MissingRule;
  message: string;
}

/** Fewer rows say too little about what is usual. */
const FEWEST_ROWS = 20;
const RARE_SHARE = 0.02;
const SIGNED_NAME = /temp|dew|°|profit|change|balance/i;

const figure = (value?: number): string => formatNumber(value, 6);

interface Readings extends Column {
  /** All but the rare values at either end lie from `low` to `high`. */
  low: number;
  median: number;
  high: number;
  extremes: [number, number];
}

function negatives({ name, values, median, extremes: [least] }: Readings): Suspect | null {
  if (least >= 0 || median <= 0 || SIGNED_NAME.test(name)) return null;
  const count = countWhere(values, (value) => value < 0);
  if (count > Math.max(1, RARE_SHARE * countWhere(values, isPresent))) return null;
  return {
    rule: { column: name, below: 0 },
    message: `${counted(count, "negative value")}, down to ${figure(least)}, where the rest are not negative.`,
  };
}

/** A far value lies this many times the usual range beyond it. */
const FAR = 4;

function farValues({ name, values, low, high, extremes: [least, most] }: Readings): Suspect | null {
  // Two digits of the reach make a limit that is easy to read.
  const unit = powerOfTen(magnitude(FAR * (high - low)) - 1);
  const [below, above] = [low - FAR * (high - low), high + FAR * (high - low)].map((limit) =>
    roundTo(Math.round(limit / unit) * unit, 14),
  );
  if (!(least < below || most > above)) return null;
  const rule = { column: name, ...(least < below && { below }), ...(most > above && { above }) };
  const extreme = most - high > low - least ? most : least;
  return {
    rule,
    message: `${counted(rowsUnder(rule, values).length, "value")} far from the usual ${figure(low)} to ${figure(high)}, reaching ${figure(extreme)}.`,
  };
}

/** A spike rises by more than the whole usual range, and falls back in the next step. */
function spikes({ name, values, low, high, extremes }: Readings, clock: Clock): Suspect | null {
  const rule = { column: name, spike: roundTo(high - low, 2) };
  const tall = high + (FAR / 2) * (high - low);
  if (extremes[1] <= tall) return null;
  const rows = rowsUnder(rule, values, adjacentRows(clock));
  // Low spikes are everyday, and those that are far values have their note already.
  if (!rows.some((row) => values[row] > tall && values[row] <= high + FAR * (high - low))) return null;
  return {
    rule,
    message: `${counted(rows.length, "spike")} of ${describeStep(clock.step, 1)}, reaching ${figure(max(rows, (row) => values[row]))}, where ${figure(low)} to ${figure(high)} is usual.`,
  };
}

/** Fewer might be a calm hour or a holiday. */
const FEWEST_DROPOUTS = 5;

/** Degrees that go all round the compass. There 0 is north, and lies next to 350. */
const isDirection = ({ low, high, extremes: [least, most] }: Readings): boolean =>
  least >= 0 && low < 90 && high > 270 && most <= 360;

/** A sensor that gives no reading often writes 0. */
function dropouts(readings: Readings, clock: Clock): Suspect | null {
  const { name, values, low, median } = readings;
  if (low <= 0 || isDirection(readings) || !values.includes(0)) return null;
  const rule = { column: name, dropout: roundTo(median / 2, 2) };
  const { length } = rowsUnder(rule, values, adjacentRows(clock));
  if (length < FEWEST_DROPOUTS) return null;
  return {
    rule,
    message: `${counted(length, "drop")} to 0 for ${describeStep(clock.step, 1)}, between readings above ${figure(rule.dropout)}.`,
  };
}

/** A sensor is stuck after this many steps, and at least a day: a night without sun is no fault. */
const STUCK_STEPS = 24;

function stuck({ name, values }: Readings, clock: Clock): Suspect | null {
  const rule = { column: name, stuck: Math.max(STUCK_STEPS, Math.ceil(DAY / stepLength(clock.step))) };
  const found = plateaus(values, adjacentRows(clock), rule.stuck);
  const longest = greatest(found, ({ length }) => length);
  if (!longest) return null;
  const total = sum(found, ({ length }) => length);
  // A coarse measurement often stays the same at other times too.
  const repeats = countWhere(values, (value, row) => value === values[row - 1]);
  if (3 * (repeats - total) > countWhere(values, isPresent) - total) return null;
  const others =
    found.length > 1 ? ` (${found.length} such stretches, ${describeStep(clock.step, total)} in all)` : "";
  return {
    rule,
    message: `stuck at ${figure(values[longest.start])} for ${describeStep(clock.step, longest.length)}${others}.`,
  };
}

function suspectsIn(column: Column, { extremes }: Field, clock: Clock | null): Suspect[] {
  const [low, median, high] = quantiles(column.values, [RARE_SHARE, 0.5, 1 - RARE_SHARE]);
  const readings = { ...column, low, median, high, extremes: extremes ?? extent(column.values) };
  const found = [negatives(readings)];
  // A column that is mostly at its floor, as rainfall is, consists of spikes and plateaus.
  if (median > low) found.push(farValues(readings));
  if (median > low && clock) found.push(...[stuck, spikes, dropouts].map((find) => find(readings, clock)));
  return found.filter((suspect) => suspect !== null);
}

/** They stay in the data until the problem's `treatAsMissing` has their rule. */
export const findSuspects = (columns: Column[], fields: Field[], clock: Clock | null): Suspect[] =>
  columns.flatMap((column, k) =>
    column.role === "measurement" && column.values.length >= FEWEST_ROWS
      ? suspectsIn(column, fields[k], clock)
      : [],
  );
