import { counted } from "../math/format";
import { indices, indicesWhere, pick } from "../math/vector";
import type { Clock, Column, Dataset } from "./dataset";
import { InputError } from "./input-error";
import { isPresent, isRising, sameValue } from "./statistics";
import { DAY, formatInstant, HOUR } from "./time/calendar";
import { stepLength, stepsIn } from "./time/step";
import { localTime } from "./time/zone";

/** The table's rows in time order. */
export interface Series {
  rows: Int32Array;
  /** Each row's position in steps. Two differ by a whole number only if they are that many steps apart. */
  ticks: Float64Array;
  /** Rows left out as copies of another. */
  repeated: number;
  /** Rows left out as they have no time, or fall in the hour that occurs twice when clocks go back. */
  untimed: number;
}

/** With `acrossGaps`, each row is one step after the last. No window can span skipped rows, even then. */
export function toSeries(dataset: Dataset, acrossGaps = false): Series {
  const series = inTimeOrder(dataset);
  const { rows } = series;
  const ticks = acrossGaps ? new Float64Array(indices(rows.length)) : series.ticks;
  const { skipped } = dataset.table;
  if (!skipped) return { ...series, ticks };
  for (let at = 1, shift = 0; at < rows.length; at++) {
    if (skipped[rows[at - 1]] && !skipped[rows[at]]) shift += OFF_GRID;
    ticks[at] += shift;
  }
  const kept = indicesWhere(rows.length, (at) => !skipped[rows[at]]);
  return { ...series, rows: kept.map((at) => rows[at]), ticks: pick(ticks, kept) };
}

function inTimeOrder({ table, report }: Dataset): Series {
  const { clock, columns, rowCount } = table;
  const all = indices(rowCount);
  if (!clock) return { rows: all, ticks: new Float64Array(all), repeated: 0, untimed: 0 };
  const question = report.questions.find(({ setting }) => setting !== "decimal");
  if (question) throw new InputError(question.message);

  const { instants } = clock;
  if (isRising(instants)) return { rows: all, ticks: ticksOf(all, clock), repeated: 0, untimed: 0 };
  const timed = indicesWhere(rowCount, (row) => isPresent(instants[row])).sort(
    (a, b) => instants[a] - instants[b] || a - b,
  );
  const { repeated, conflicts } = findRepeats(timed, instants, columns);
  checkConflicts([...conflicts], clock);
  const rows = indicesWhere(timed.length, (index) => {
    const instant = instants[timed[index]];
    return (index === 0 || instant !== instants[timed[index - 1]]) && !conflicts.has(instant);
  }).map((index) => timed[index]);
  return { rows, ticks: ticksOf(rows, clock), repeated, untimed: rowCount - rows.length - repeated };
}

/** Among rows in time order: how many copy the one before, and the times at which rows differ. */
function findRepeats(
  rows: Int32Array,
  instants: Float64Array,
  columns: Column[],
): { repeated: number; conflicts: Set<number> } {
  const compared = columns.filter(({ role }) => role === "measurement" || role === "category");
  const conflicts = new Set<number>();
  let repeated = 0;
  for (let index = 1; index < rows.length; index++) {
    const row = rows[index];
    const previous = rows[index - 1];
    if (instants[row] !== instants[previous]) continue;
    if (compared.every(({ values }) => sameValue(values[row], values[previous]))) repeated++;
    else conflicts.add(instants[row]);
  }
  return { repeated, conflicts };
}

/** Keeps rows on different grids from ever being whole steps apart. A power of two, so that sums stay exact. */
const OFF_GRID = 2 ** -16;

function ticksOf(rows: Int32Array, { instants, step }: Clock): Float64Array {
  const ticks = new Float64Array(rows.length);
  for (let index = 1; index < rows.length; index++) {
    const interval = instants[rows[index]] - instants[rows[index - 1]];
    ticks[index] =
      ticks[index - 1] + (stepsIn(interval, step) || Math.ceil(interval / stepLength(step)) + OFF_GRID);
  }
  return ticks;
}

/** Clocks go back around midnight, in the autumn of either hemisphere. */
function couldBeClockChange(localInstant: number): boolean {
  const date = new Date(localInstant);
  return [2, 3, 4, 9, 10, 11].includes(date.getUTCMonth() + 1) && (date.getUTCHours() + 1) % 24 <= 4;
}

/** Allows different rows at one time only for an hour a year, when clocks go back. */
function checkConflicts(conflicts: number[], { step, zone, hasYear }: Clock): void {
  let lastChange = -Infinity;
  for (const instant of conflicts) {
    if (instant - lastChange > 300 * DAY) lastChange = instant;
    if (
      stepLength(step) <= HOUR &&
      instant - lastChange < HOUR &&
      couldBeClockChange(localTime(instant, zone))
    )
      continue;
    throw new InputError(
      `Rows with different values share the time ${formatInstant(localTime(instant, zone), hasYear)} (${counted(conflicts.length, "such time")} in all). A forecast needs one row per time: remove the extra rows, or choose other time columns or none.`,
    );
  }
}
