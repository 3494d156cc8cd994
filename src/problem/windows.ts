import type { Column, Dataset } from "../data/dataset";
import { type Series, toSeries } from "../data/series";
import { onceEach } from "../math/once";
import { indices, indicesWhere } from "../math/vector";
import type { Forecast, LeftOut } from "./problem";

/** The examples that a table offers, as positions in `series`. */
export interface Windows {
  series: Series;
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
  const series = forecast ? toSeries(dataset) : inFileOrder(dataset.table.rowCount);
  const { rows, repeated, untimed } = series;
  const lastOf = lastSteps(forecast?.acrossGaps ? indices(rows.length) : series.ticks, lags, horizon);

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
  return { series, lasts: forecast ? targets.map((at) => lastOf[at]) : targets, targets, leftOut };
}

function inFileOrder(rowCount: number): Series {
  const rows = indices(rowCount);
  return { rows, ticks: new Float64Array(rows), repeated: 0, untimed: 0 };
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
