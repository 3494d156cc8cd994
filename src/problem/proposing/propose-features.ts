import { type Clock, type Column, type Dataset, findColumn } from "../../data/dataset";
import { MAX_LEVELS } from "../../data/limits";
import { countWhere, isPresent } from "../../data/statistics";
import { formatCount } from "../../math/format";
import { hasGaps } from "../building/readings";
import { findWindows, spanOf } from "../building/windows";
import { isSeries } from "../held-out/split";
import { type Forecast, MAX_CELLS, MAX_FEATURES, type Missing, type ProblemSettings } from "../problem";
import { leakingColumns } from "./leaks";
import { otherOutcomes } from "./usual-names";

/** The proposed features keep at least this share of the examples that the target alone would give. */
const KEEP = 0.7;
/** A category is proposed only if its levels have this many rows each, on average. */
const ROWS_PER_LEVEL = 10;

/** Why a column is not a feature. Each reads well after one name or several. */
export const REASONS = {
  time: "part of the time",
  identifier: "an id or a row number",
  text: `dates, free text, more than ${MAX_LEVELS} levels, or set to unused`,
  empty: "no values",
  constant: "the same in every row",
  sparse: "missing in over half of the rows",
  costly: "missing values would cost too many examples",
  levels: `too many levels, with under ${ROWS_PER_LEVEL} rows for each`,
  category: "a category, which a forecast takes only when asked",
  features: `past the limit of ${formatCount(MAX_FEATURES)} features`,
  cells: `past the limit of ${MAX_CELLS / 1e6} million cells`,
  leak: "would give the target away",
  outcome: "named as another outcome",
  untested: "not in the test file",
  unchosen: "not chosen",
};

export type Reason = keyof typeof REASONS;

export function varies({ values }: Column): boolean {
  const first = values.find(isPresent);
  return values.some((value) => isPresent(value) && value !== first);
}

export const isHalfThere = (column: Column): boolean =>
  !hasGaps(column) || countWhere(column.values, isPresent) >= column.values.length / 2;

/** What speaks against a column, taken by itself. */
function faultOf(column: Column, forecast: Forecast | null, missing: Missing): Reason | undefined {
  const { role, levels, values } = column;
  if (role !== "measurement" && role !== "category") return role;
  if (role === "category") {
    if (levels.length * ROWS_PER_LEVEL > values.length && varies(column)) return "levels";
    // Where missing is a level, it says as much as any other: no pool, no garage.
    if (!forecast && missing === "fill" && hasGaps(column)) return undefined;
  }
  if (!isHalfThere(column)) return "sparse";
  if (!varies(column)) return "constant";
  return role === "category" && forecast ? "category" : undefined;
}

const isYearly = ({ step }: Clock): boolean => step.unit === "month" && step.size % 12 === 0;

/** The columns that could each be a feature. */
export function candidatesFor(
  { table: { columns, clock }, report }: Dataset,
  target: Column,
  forecast: Forecast | null,
  missing: Missing,
): Column[] {
  const isSound = (column: Column): boolean => !faultOf(column, forecast, missing);
  // A month's name gives the season, and needs its year for the trend.
  const hasSeason = columns.some(
    (column) => column.role === "category" && report.timeColumns.includes(column.name) && isSound(column),
  );
  const sound = columns.filter((column) =>
    column === target ? forecast : isSound(column) || (hasSeason && column.role === "time" && varies(column)),
  );
  if (sound.length > 0) return sound;
  // Yearly figures ask for a trend, and finer ones for a forecast. In a bare x, y table, x may well be 1, 2, 3…
  if (clock && !isYearly(clock) && isSeries(clock)) return [];
  const others = columns.filter((column) => column !== target);
  const counters = others.filter(({ role }) => role === (clock ? "time" : "identifier"));
  // A category with few rows to a level is still better than nothing.
  return counters.length > 0
    ? counters
    : others.filter((column) => !forecast && faultOf(column, null, missing) === "levels");
}

/** Whether the test file has any value of this column. */
export function isKnownInTest({ testTable }: Dataset, name: string): boolean {
  const column = testTable && findColumn(testTable.columns, name);
  return column?.values.some(isPresent) ?? false;
}

/** What a test file holds back with the target is as unknown as the target, whatever its name. */
const heldBack = (_: Column, columns: Column[], dataset: Dataset): Column[] =>
  dataset.testTable && dataset.impliedTarget
    ? columns.filter(({ name }) => !isKnownInTest(dataset, name))
    : [];

const TELLING = [
  ["untested", heldBack],
  ["outcome", otherOutcomes],
  ["leak", leakingColumns],
] as const;

type Aim = Pick<ProblemSettings, "target" | "forecast" | "missing">;

/** The proposed features, and for each other column but the target, why it is not one. */
export function judgeColumns(
  dataset: Dataset,
  { target: name, forecast, missing }: Aim,
): { features: Column[]; reasons: Map<Column, Reason> } {
  const { table } = dataset;
  const reasons = new Map<Column, Reason>();
  const target = findColumn(table.columns, name);
  if (!target || target.values.length === 0) return { features: [], reasons };
  const kept = new Set(candidatesFor(dataset, target, forecast, missing));
  const others = (): Column[] => [...kept].filter((column) => column !== target);
  const leaveOut = (columns: Column[], reason: Reason): void => {
    for (const column of columns) {
      kept.delete(column);
      reasons.set(column, reason);
    }
  };
  for (const column of table.columns) {
    const fault = column !== target && !kept.has(column) && faultOf(column, forecast, missing);
    if (fault) reasons.set(column, dataset.report.timeColumns.includes(column.name) ? "time" : fault);
  }

  const room = Math.min(MAX_FEATURES, MAX_CELLS / table.rowCount);
  const limit = room < MAX_FEATURES ? "cells" : "features";
  leaveOut(pastLimit(others(), room / spanOf(forecast).lags - (forecast ? 1 : 0)), limit);
  // A forecast sees only the past, which gives nothing away. With no other column, the formula is the exercise.
  for (const [reason, find] of forecast ? [] : TELLING) {
    const telling = find(target, others(), dataset);
    if (telling.length < kept.size) leaveOut(telling, reason);
  }
  leaveOut(tooCostly(dataset, target, [...kept], { forecast, missing }), "costly");
  return { features: [...kept], reasons };
}

export const proposeFeatures = (
  dataset: Dataset,
  target: string,
  forecast: Forecast | null,
  missing: Missing = "drop",
): string[] => judgeColumns(dataset, { target, forecast, missing }).features.map(({ name }) => name);

function pastLimit(columns: Column[], room: number): Column[] {
  let used = 0;
  return columns.filter((column) => {
    const width = column.role === "category" ? column.levels.length + Number(hasGaps(column)) : 1;
    if (used + width > room) return true;
    used += width;
    return false;
  });
}

/** The columns to give up, costliest first, until missing values spoil few enough examples. */
function tooCostly(
  dataset: Dataset,
  target: Column,
  features: Column[],
  { forecast, missing }: Omit<Aim, "target">,
): Column[] {
  let gappy = features.filter((column) => column !== target && hasGaps(column));
  if (gappy.length === 0) return [];
  // Until the user answers an open question there is no order in time, so rows stand in for windows.
  const span = dataset.report.questions.length > 0 ? null : forecast;
  const own = forecast ? [target] : [];
  const enough = KEEP * findWindows(dataset, target, own, span, missing).targets.length;
  const dropped: Column[] = [];
  while (gappy.length > 0 && features.length - dropped.length > 1) {
    const { targets, leftOut } = findWindows(dataset, target, [...own, ...gappy], span, missing);
    if (targets.length >= enough) break;
    const costly = leftOut.byColumn.filter(({ column }) => column !== target.name);
    // In a very wide table, dropping one column at a time would take too long.
    const worst = new Set(costly.slice(0, Math.ceil(costly.length / 25)).map(({ column }) => column));
    dropped.push(...gappy.filter(({ name }) => worst.has(name)));
    gappy = gappy.filter(({ name }) => !worst.has(name));
  }
  return dropped;
}
