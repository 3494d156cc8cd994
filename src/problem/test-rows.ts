import { bisectRight } from "d3-array";
import type { Dataset, TestTable } from "../data/dataset";
import { InputError } from "../data/input-error";
import { type Series, toSeries } from "../data/series";
import { stepsIn } from "../data/time/step";
import { counted } from "../math/format";
import { indices, pick } from "../math/vector";
import { forceWindows } from "./forced-windows";
import type { ProblemSettings } from "./problem";
import { carryForward, readingsAt } from "./readings";
import { lackIn, type Stretch, stretchOf, type Used } from "./stretch";
import { answersOf } from "./target";
import type { TestReadings } from "./test-set";

/** Every row of a test file, in the file's order. Throws if the file lacks a feature. */
export function readTestRows(
  dataset: Dataset,
  test: TestTable,
  { forecast, positive }: ProblemSettings,
  used: Used,
): TestReadings {
  const lack = lackIn(
    test,
    used.sources.filter((source) => source !== used.target),
  );
  if (lack) throw new InputError(`${lack}, which the model needs.`);
  const own = stretchOf(dataset, used, test);
  const y = answersOf(own.target, positive);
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

  const stretch = stretchOf(dataset, used, test, [dataset.table, dataset.validation ?? []].flat());
  const series = toSeries(stretch.dataset, forecast.acrossGaps);
  const ends = ticksOfRows(test, stretch, series).map((tick) => tick - forecast.horizon);
  const { absent, ...windows } = forceWindows(stretch, series, ends, forecast.lags);
  const known = carryForward(answersOf(readingsAt(stretch.target, series), positive), series.ticks, Infinity);
  const latest = ends.map((end) =>
    Number.isNaN(end) ? NaN : (known[bisectRight(series.ticks, end) - 1] ?? NaN),
  );
  const notes =
    absent > 0 ? [`The test rows look back to ${counted(absent, "time step")} that no file has.`] : [];
  return { ...windows, y, latest, where, notes };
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
