import { type Clock, type Column, type Dataset, findColumn, nameKey } from "../data/dataset";
import { InputError } from "../data/input-error";
import { countWhere, isPresent } from "../data/statistics";
import { hasTimeOfDay } from "./features";
import { DEFAULT_LAGS, type Forecast, MAX_CELLS, MAX_FEATURES } from "./problem";
import { findWindows, hasGaps, spanOf } from "./windows";

/** The proposed features keep at least this share of the examples that the target alone would give. */
const KEEP = 0.7;
/** A category is proposed only if its levels have this many rows each, on average. */
const ROWS_PER_LEVEL = 10;
const USUAL_TARGETS = [/^pm ?2[._,]?5/, /^(y|target|label|outcome|response)$/, /^(price|quality|mpg)$/];
/** Up to this many different values, a long column is more likely a code, a month or a year than a quantity. */
const FEW_VALUES = 12;

/** It varies, and at least half of it is there. */
function isInformative(column: Column): boolean {
  const { values } = column;
  const first = values.find(isPresent);
  if (!values.some((value) => isPresent(value) && value !== first)) return false;
  return !hasGaps(column) || countWhere(values, isPresent) >= values.length / 2;
}

/** How many values a column takes, judged by a spread of its rows; 0 if one value fills half of them. */
function variety({ values }: Column): number {
  const stride = Math.ceil(values.length / 1000);
  const sample = Array.from(
    { length: Math.ceil(values.length / stride) },
    (_, k) => values[k * stride],
  ).filter(isPresent);
  const counts = new Map<number, number>();
  for (const value of sample) counts.set(value, (counts.get(value) ?? 0) + 1);
  return Math.max(...counts.values()) > sample.length / 2 ? 0 : counts.size;
}

const measurementsOf = ({ table }: Dataset): Column[] =>
  table.columns.filter(({ role }) => role === "measurement");

/** A column with a usual name, such as PM2.5 or "y"; otherwise the last quantity, as in most teaching files. */
export function proposeTarget(dataset: Dataset, features: string[] = []): string {
  const numeric = dataset.table.columns.filter(({ role }) => role === "identifier" || role === "time");
  const informative = measurementsOf(dataset).filter(isInformative);
  const free = informative.filter(
    (column) => !features.some((name) => nameKey(name) === nameKey(column.name)),
  );
  const usual = USUAL_TARGETS.map((pattern) => informative.find(({ name }) => pattern.test(nameKey(name))));
  const choice = [
    ...usual,
    free.findLast((column) => variety(column) > Math.min(FEW_VALUES, dataset.table.rowCount / 10)),
    free.findLast((column) => variety(column) > 0),
    free.at(-1),
    informative.at(-1),
    measurementsOf(dataset).at(-1),
    numeric.at(-1),
  ].find(Boolean);
  if (!choice) throw new InputError("The file has no column of numbers to predict.");
  return choice.name;
}

/** One step ahead, from as many steps as a short file or the test windows allow. */
export const usualForecast = (rowCount: number, testSteps = Infinity): Forecast => ({
  lags: Math.max(1, Math.min(DEFAULT_LAGS, testSteps, rowCount >> 3)),
  horizon: 1,
  acrossGaps: false,
});

/** A forecast for readings taken through the day, and for a series with nothing else to predict it from. */
export function proposeForecast(dataset: Dataset, target: string, features?: string[]): Forecast | null {
  const column = findColumn(dataset.table.columns, target);
  const { clock, rowCount } = dataset.table;
  const forecast = usualForecast(rowCount, dataset.test?.steps);
  if (!column || column.values.length === 0) return null;
  const needsOwnPast = features
    ? features.some((name) => nameKey(name) === nameKey(target))
    : candidatesFor(dataset, column, null).length === 0;
  if (needsOwnPast || dataset.test) return forecast;
  if (!hasTimeOfDay(clock)) return null;
  try {
    // Irregular times, such as those of sales, leave few whole windows.
    return findWindows(dataset, column, [], forecast).leftOut.gaps < rowCount / 2 ? forecast : null;
  } catch (error) {
    if (error instanceof InputError) return dataset.report.questions.length > 0 ? forecast : null;
    throw error;
  }
}

/** What leaving `features` out of the settings means. */
export function everyMeasurement(dataset: Dataset, target: string, forecast: Forecast | null): string[] {
  const names = measurementsOf(dataset).map(({ name }) => name);
  return forecast ? names : names.filter((name) => nameKey(name) !== nameKey(target));
}

const isYearly = ({ step }: Clock): boolean => step.unit === "month" && step.size % 12 === 0;

function candidatesFor(dataset: Dataset, target: Column, forecast: Forecast | null): Column[] {
  const { columns, rowCount, clock } = dataset.table;
  const isFeature = ({ role, levels }: Column): boolean =>
    role === "measurement" ||
    (role === "category" && !forecast && levels.length * ROWS_PER_LEVEL <= rowCount);
  const chosen = columns.filter((column) =>
    column === target ? forecast : isFeature(column) && isInformative(column),
  );
  if (chosen.length > 0) return chosen;
  // Yearly figures ask for a trend; finer ones, for a forecast.
  if (clock)
    return isYearly(clock) ? columns.filter((column) => column !== target && column.role === "time") : [];
  // In a bare x, y table, x may well be 1, 2, 3…
  return columns.filter((column) => column !== target && column.role === "identifier");
}

/** Informative columns, less those whose missing values would cost too many examples, within the limits. */
export function proposeFeatures(dataset: Dataset, targetName: string, forecast: Forecast | null): string[] {
  const target = findColumn(dataset.table.columns, targetName);
  if (!target || target.values.length === 0) return [];
  let chosen = candidatesFor(dataset, target, forecast);
  const room = Math.min(MAX_FEATURES, MAX_CELLS / dataset.table.rowCount) / spanOf(forecast).lags;
  let used = forecast ? 1 : 0;
  chosen = chosen.filter((column) => {
    if (column !== target) used += column.levels.length || 1;
    return column === target || used <= room;
  });

  // Until the user answers an open question there is no order in time, so rows stand in for windows.
  const span = dataset.report.questions.length > 0 ? null : forecast;
  const gappy = new Set(chosen.filter((column) => column !== target && hasGaps(column)));
  const own = forecast ? [target] : [];
  const enough = gappy.size > 0 ? KEEP * findWindows(dataset, target, own, span).targets.length : 0;
  while (gappy.size > 0 && chosen.length > 1) {
    const { targets, leftOut } = findWindows(dataset, target, [...own, ...gappy], span);
    if (targets.length >= enough) break;
    const costly = leftOut.byColumn.filter(({ column }) => column !== target.name);
    // In a very wide table, dropping one column at a time would take too long.
    const dropped = new Set(costly.slice(0, Math.ceil(costly.length / 25)).map(({ column }) => column));
    for (const column of gappy) if (dropped.has(column.name)) gappy.delete(column);
    chosen = chosen.filter(({ name }) => !dropped.has(name));
  }
  return chosen.map(({ name }) => name);
}
