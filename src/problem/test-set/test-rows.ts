import { bisectRight } from "d3-array";
import { type Column, type Dataset, findColumn, type Table, type TestTable } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { type Series, toSeries } from "../../data/series";
import { countWhere, isPresent } from "../../data/statistics";
import { stepsIn } from "../../data/time/step";
import { counted } from "../../math/format";
import { indices, pick } from "../../math/vector";
import { isOfTime } from "../building/calendar";
import { carryForward, MAX_CARRY, readingsAt } from "../building/readings";
import { lackIn, type Stretch, stretchOf, type Used } from "../building/stretch";
import { answersOf } from "../building/target";
import { MAX_OUTLOOK, type ProblemSettings } from "../problem";
import { forceWindows, hasReading, leadingColumns } from "./forced-windows";
import type { TestReadings } from "./test-set";

/** The furthest that a test row is forecast. Further steps have too few examples to learn from, or take too long. */
export const furthestStep = ({ rowCount }: Table): number =>
  Math.max(1, Math.min(MAX_OUTLOOK, rowCount >> 1));

/** Every row of a test file, in the file's order. Throws if the file lacks a feature. */
export function readTestRows(
  dataset: Dataset,
  test: TestTable,
  settings: ProblemSettings,
  used: Used,
): TestReadings {
  const { forecast } = settings;
  const isBlank = ({ name }: Column): boolean => !findColumn(test.columns, name)?.values.some(isPresent);
  const lacksReadings =
    forecast !== null && leadingColumns(used).every((column) => !isOfTime(column) && isBlank(column));
  const lack = lackIn(
    test,
    used.sources.filter((source) => source !== used.target && !isOfTime(source)),
  );
  // Times alone are enough to ask for the outlook.
  if (lack && !(lacksReadings && test.clock)) throw new InputError(`${lack}, which the model needs.`);
  const own = stretchOf(dataset, used, test);
  const y = answersOf(own.target, settings, used.target);
  const where = "the test rows";
  if (!forecast) {
    const all = indices(test.rowCount);
    const latest = new Float64Array(all.length).fill(NaN);
    return {
      original: own.sources,
      readings: own.sources,
      lasts: all,
      steps: all,
      y,
      latest,
      where,
      notes: [],
    };
  }

  // Rows with neither times nor readings can only be the steps that come next.
  const isSequel = lacksReadings && !test.clock;
  const history = [dataset.table, dataset.validation ?? []].flat();
  const stretch = isSequel
    ? stretchOf(dataset, used, dataset.table, history.slice(1))
    : stretchOf(dataset, used, test, history);
  const series = toSeries(stretch.dataset, forecast.acrossGaps);
  const { rows, ticks } = series;
  const lastOfHistory = ticks[rows.findLastIndex((row) => isSequel || stretch.rows[row] < 0)];
  const given = isSequel ? y.map(() => NaN) : ticksOfRows(test, stretch, series);
  const wanted = dataset.legacyRules && !isSequel ? given : withEveryTick(given, lastOfHistory);
  const untimed = isSequel ? 0 : countWhere(given, (tick, k) => isPresent(wanted[k]) && !isPresent(tick));
  const starts = outlookStarts(stretch, series, lastOfHistory, wanted, forecast.horizon).map((start, k) =>
    isPresent(y[k]) ? NaN : start,
  );
  const stepsAhead = Int32Array.from(starts, (start, k) => Math.round(wanted[k] - start));
  const ends = starts.map((start, k) => (isPresent(start) ? start : wanted[k] - forecast.horizon));

  const { absent, ...windows } = forceWindows(stretch, series, ends, forecast.lags);
  const known = carryForward(
    answersOf(readingsAt(stretch.target, series), settings, used.target),
    ticks,
    Infinity,
  );
  const latest = ends.map((end) => (Number.isNaN(end) ? NaN : (known[bisectRight(ticks, end) - 1] ?? NaN)));
  const notes = outlookNotes(stepsAhead, furthestStep(dataset.table));
  if (absent > 0) notes.push(`The test rows look back to ${counted(absent, "time step")} that no file has.`);
  if (untimed > 0)
    notes.push(
      `A test row with no time is taken as the step after the row above it, and is not scored (${counted(untimed, "row")}).`,
    );
  const scored = untimed > 0 ? y.map((answer, k) => (isPresent(given[k]) ? answer : NaN)) : y;
  return { ...windows, y: scored, latest, stepsAhead, where, notes };
}

/** A row with no time is the step after the row above it. The first such follows the series. */
function withEveryTick(ticks: Float64Array, lastOfHistory: number): Float64Array {
  let above = lastOfHistory;
  return ticks.map((tick) => {
    above = isPresent(tick) ? tick : above + 1;
    return above;
  });
}

/**
 * For each `wanted` tick after the series' end, or long after any reading, the tick from which it is forecast.
 * NaN where the model has the window that it was trained for.
 */
function outlookStarts(
  stretch: Stretch,
  { rows, ticks }: Series,
  lastOfHistory: number,
  wanted: Float64Array,
  horizon: number,
): Float64Array {
  const leading = leadingColumns(stretch);
  const read = ticks.map((tick, at) => (hasReading(leading, rows[at]) ? tick : NaN));
  const newest = carryForward(read, ticks, Infinity);
  const lastRead = newest[newest.length - 1];
  // The outlook starts from the data's last row, if the last reading can be carried that far.
  const end = lastOfHistory - lastRead <= MAX_CARRY ? Math.max(lastOfHistory, lastRead) : lastRead;
  return wanted.map((tick) => {
    if (tick > end) return tick - end === horizon ? NaN : end;
    const start = newest[bisectRight(ticks, tick - horizon) - 1];
    return tick - horizon - start > MAX_CARRY ? start : NaN;
  });
}

function outlookNotes(stepsAhead: Int32Array, furthest: number): string[] {
  const [all, tooFar] = [0, furthest].map((limit) => countWhere(stepsAhead, (step) => step > limit));
  const notes: string[] = [];
  if (all > 0)
    notes.push(
      `With no recent reading to predict from, ${counted(all, "test row")} ${all === 1 ? "takes" : "take"} the outlook’s value, whichever model is chosen.`,
    );
  if (tooFar > 0)
    notes.push(
      `The outlook reaches ${counted(furthest, "step")}, and its last value is repeated for ${counted(tooFar, "row")} beyond. A table on the trend and the calendar may do better.`,
    );
  return notes;
}

/** A row that the series leaves out, as a repeat for instance, still has its place in time. */
function ticksOfRows({ clock }: TestTable, { dataset }: Stretch, { rows, ticks }: Series): Float64Array {
  if (!clock || !dataset.table.clock) return ticks;
  const times = pick(dataset.table.clock.instants, rows);
  return clock.instants.map((instant) => {
    const at = bisectRight(times, instant) - 1;
    return ticks[at] + (instant === times[at] ? 0 : stepsIn(instant - times[at], clock.step));
  });
}
