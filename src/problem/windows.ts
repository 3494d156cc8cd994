import type { Column, Dataset } from "../data/dataset";
import { type Series, toSeries } from "../data/series";
import { onceEach } from "../math/once";
import { indices, indicesWhere } from "../math/vector";
import type { Forecast, LeftOut } from "./problem";

/** The examples that a table offers, as positions in `rows`. */
export interface Windows {
  /** The table's rows: in the order of time for a forecast, and otherwise as they come. */
  rows: Int32Array;
  /** Each example's last input step, and its target. */
  lasts: Int32Array;
  targets: Int32Array;
  leftOut: LeftOut;
}

/** A table is the forecast that looks at one row and predicts that same row. */
export const spanOf = (forecast: Forecast | null): Forecast =>
  forecast ?? { lags: 1, horizon: 0, acrossGaps: true };

export const hasGaps = onceEach(({ values }: Column) => values.includes(NaN));

export function findWindows(
  dataset: Dataset,
  target: Column,
  inputs: Column[],
  forecast: Forecast | null,
): Windows {
  const { lags, horizon } = spanOf(forecast);
  const { rows, repeated, untimed, lastOf } = forecast ? inTime(dataset, forecast) : asTheyCome(dataset);

  const spoiled = new Uint8Array(rows.length);
  const gappy = [...new Set([target, ...inputs])].filter(hasGaps);
  const byColumn = gappy.map((column) => {
    const unbroken = inputs.includes(column) ? readingsInARow(column.values, rows) : null;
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
    gaps: Math.max(0, rows.length - (lags + horizon - 1) - whole),
    repeated,
    untimed,
    byColumn: byColumn.filter(({ examples }) => examples > 0).sort((a, b) => b.examples - a.examples),
  };
  return { rows, lasts: forecast ? targets.map((at) => lastOf[at]) : targets, targets, leftOut };
}

type Arranged = Omit<Series, "ticks"> & { lastOf: Int32Array };

function inTime(dataset: Dataset, { lags, horizon, acrossGaps }: Forecast): Arranged {
  const { ticks, ...series } = toSeries(dataset);
  return { ...series, lastOf: lastSteps(acrossGaps ? indices(ticks.length) : ticks, lags, horizon) };
}

function asTheyCome({ table }: Dataset): Arranged {
  const rows = indices(table.rowCount);
  return { rows, repeated: 0, untimed: 0, lastOf: rows };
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

function readingsInARow(values: Float64Array, rows: Int32Array): Int32Array {
  const counts = new Int32Array(rows.length);
  for (let at = 0, count = 0; at < rows.length; at++) {
    count = Number.isNaN(values[rows[at]]) ? 0 : count + 1;
    counts[at] = count;
  }
  return counts;
}
