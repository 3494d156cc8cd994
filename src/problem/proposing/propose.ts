import { type Dataset, findColumn } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { hasTimeOfDay } from "../building/features";
import { findWindows } from "../building/windows";
import { isSeries } from "../held-out/split";
import { DEFAULT_LAGS, type Forecast } from "../problem";
import { candidatesFor } from "./propose-features";
import { holdsQuotes } from "./usual-names";

/** One step ahead, from as many steps as a short file or the test windows allow. */
export const usualForecast = (rowCount: number, testSteps = Infinity): Forecast => ({
  lags: Math.max(1, Math.min(DEFAULT_LAGS, testSteps, rowCount >> 3)),
  horizon: 1,
  acrossGaps: false,
});

/** A forecast for readings taken through the day, share prices, and a series with nothing else to predict it from. */
export function proposeForecast(
  dataset: Dataset,
  target: string,
  features?: string[],
  isImplied = false,
): Forecast | null {
  const { table, test, report } = dataset;
  const { clock, columns, rowCount } = table;
  const column = findColumn(columns, target);
  const forecast = usualForecast(rowCount, test?.steps);
  if (!column || column.values.length === 0) return null;
  const needsOwnPast = features
    ? features.some((name) => findColumn(columns, name) === column)
    : candidatesFor(dataset, column, null, "drop").length === 0 &&
      (!clock || isSeries(clock) || report.questions.length > 0);
  if (needsOwnPast || test) return forecast;
  // A test file without the target has no past readings of it to forecast from.
  if (isImplied) return null;
  // A day's high and low are not known before its close.
  if (!hasTimeOfDay(clock) && !(clock && !features && holdsQuotes(table))) return null;
  try {
    // Irregular times, such as those of sales, leave few whole windows.
    return findWindows(dataset, column, [], forecast).leftOut.gaps < rowCount / 2 ? forecast : null;
  } catch (error) {
    if (error instanceof InputError) return report.questions.length > 0 ? forecast : null;
    throw error;
  }
}
