import type { Column, Dataset } from "../../data/dataset";
import { type Series, toSeries } from "../../data/series";
import { indices, indicesWhere } from "../../math/vector";
import type { Forecast, LeftOut, Missing } from "../problem";
import { hasGaps, readingsAt, type Steps } from "./readings";

/** The examples that a table offers, as positions in `rows`. */
export interface Windows extends Steps {
  /** Each example's last input step, and its target. */
  lasts: Int32Array;
  targets: Int32Array;
  leftOut: LeftOut;
}

/** A table is the forecast that looks at one row and predicts that same row. */
export const spanOf = (forecast: Forecast | null): Forecast =>
  forecast ?? { lags: 1, horizon: 0, acrossGaps: true };

/** Without a `target`, every whole window. */
export function findWindows(
  dataset: Dataset,
  target: Column | null,
  inputs: Column[],
  forecast: Forecast | null,
  missing: Missing = "drop",
): Windows {
  const { lags, horizon } = spanOf(forecast);
  const { rows, ticks, repeated, untimed, lastOf } = forecast
    ? inTime(dataset, forecast)
    : asTheyCome(dataset);

  const spoiled = new Uint8Array(rows.length);
  // In a table every hole can be filled; in a forecast, only a short one.
  const needed = new Set(missing === "fill" && !forecast ? [] : inputs);
  const gappy = [...new Set(target ? [target, ...needed] : needed)].filter(hasGaps);
  const byColumn = gappy.map((column) => {
    const unbroken = needed.has(column)
      ? countInARow(readingsAt(column, { rows, ticks }, missing).values)
      : null;
    let examples = 0;
    for (let at = 0; at < rows.length; at++) {
      if (lastOf[at] < 0) continue;
      const lacksAnswer = column === target && Number.isNaN(column.values[rows[at]]);
      if (lacksAnswer || (unbroken && unbroken[lastOf[at]] < lags)) {
        spoiled[at] = 1;
        examples++;
      }
    }
    return { column: column.name, examples };
  });

  const whole = lastOf.reduce((count, last) => count + Number(last >= 0), 0);
  const targets = indicesWhere(rows.length, (at) => lastOf[at] >= 0 && !spoiled[at]);
  const leftOut = {
    missing: whole - targets.length,
    gaps: forecast ? Math.max(0, rows.length - (lags + horizon - 1) - whole) : 0,
    repeated,
    untimed,
    skipped: dataset.table.skipped?.reduce((sum, mark) => sum + mark, 0) ?? 0,
    byColumn: byColumn.filter(({ examples }) => examples > 0).sort((a, b) => b.examples - a.examples),
  };
  return { rows, ticks, lasts: forecast ? targets.map((at) => lastOf[at]) : targets, targets, leftOut };
}

type Arranged = Omit<Series, "ticks"> & Steps & { lastOf: Int32Array };

function inTime(dataset: Dataset, forecast: Forecast): Arranged {
  const series = toSeries(dataset, forecast.acrossGaps);
  return { ...series, lastOf: lastSteps(series.ticks, forecast.lags, forecast.horizon) };
}

function asTheyCome({ table }: Dataset): Arranged {
  const rows = indices(table.rowCount);
  const { skipped } = table;
  const lastOf = skipped ? rows.map((row) => (skipped[row] ? -1 : row)) : rows;
  return { rows, ticks: null, repeated: 0, untimed: 0, lastOf };
}

/** For each target, where its window ends; −1 if the steps that it needs are not all there. */
function lastSteps(ticks: ArrayLike<number>, lags: number, horizon: number): Int32Array {
  const lastOf = new Int32Array(ticks.length).fill(-1);
  for (let last = 0, at = 0, consecutive = 0; last < ticks.length; last++) {
    consecutive = last > 0 && ticks[last] - ticks[last - 1] === 1 ? consecutive + 1 : 1;
    while (at < ticks.length && ticks[at] < ticks[last] + horizon) at++;
    if (consecutive >= lags && ticks[at] === ticks[last] + horizon) lastOf[at] = last;
  }
  return lastOf;
}

/** At each step, how many readings in a row have been present. */
function countInARow(values: Float64Array): Int32Array {
  const counts = new Int32Array(values.length);
  for (let at = 0, count = 0; at < values.length; at++) {
    count = Number.isNaN(values[at]) ? 0 : count + 1;
    counts[at] = count;
  }
  return counts;
}

/** The steps in the windows that end at `lasts`, which must rise: each step once. */
export function usedSteps(lasts: Int32Array, lags: number): Int32Array {
  if (lags === 1 || lasts.length === 0) return lasts;
  const steps = new Int32Array(lasts[lasts.length - 1] + 1);
  let count = 0;
  for (let k = 0, at = 0; k < lasts.length; k++) {
    for (at = Math.max(at, lasts[k] - lags + 1); at <= lasts[k]; at++) steps[count++] = at;
  }
  return steps.subarray(0, count);
}
