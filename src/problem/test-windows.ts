import { type Column, findColumn, type TestWindows } from "../data/dataset";
import { isPresent, presentValues } from "../data/statistics";
import { counted } from "../math/format";
import { mean } from "../math/vector";
import type { Forecast } from "./problem";

/** Why the test windows cannot be used for this problem, or null if they can. */
export function obstacle(test: TestWindows, sources: Column[], forecast: Forecast | null): string | null {
  if (!forecast) return "The test windows are used only in a forecast.";
  if (forecast.lags > test.steps)
    return `The test windows are not used: they are only ${test.steps} steps long.`;
  const absent = sources.find(
    (source) => source.role === "category" || !findColumn(test.columns, source.name),
  );
  return absent ? `The test windows are not used: they have no “${absent.name}”.` : null;
}

/**
 * A column's test readings with none missing, since every window must get a prediction. A hole takes the
 * reading before it, or else the first one after it, or else the column's mean in the training file.
 */
export function filledReadings(test: TestWindows, source: Column): Float64Array {
  const { steps, ids } = test;
  const readings =
    findColumn(test.columns, source.name)?.values.slice() ?? new Float64Array(ids.length * steps).fill(NaN);
  let fallback: number | undefined;
  for (let start = 0; start < readings.length; start += steps) {
    const stretch = readings.subarray(start, start + steps);
    let carried = stretch.find(isPresent);
    if (carried === undefined) {
      fallback ??= mean(presentValues(source.values));
      carried = fallback;
    }
    for (let step = 0; step < steps; step++) {
      if (isPresent(stretch[step])) carried = stretch[step];
      else stretch[step] = carried;
    }
  }
  return readings;
}

export function fillingNote(test: TestWindows, sources: Column[], lags: number): string | null {
  const isUsed = (at: number): boolean => at % test.steps >= test.steps - lags;
  const holes = sources
    .map((source) => findColumn(test.columns, source.name)?.values ?? new Float64Array())
    .reduce((sum, values) => sum + values.filter((value, at) => Number.isNaN(value) && isUsed(at)).length, 0);
  if (holes === 0) return null;
  return `Filled ${counted(holes, "missing reading")} in the test windows with the reading before, or else the one after, or else the training file’s mean.`;
}
