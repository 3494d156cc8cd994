import { groups } from "d3-array";
import { type Column, type Dataset, findColumn } from "../../data/dataset";
import { quoted } from "../../data/wording";
import { listed } from "../../math/format";
import { correlation } from "../../math/statistics";
import type { ProblemSettings } from "../problem";
import { judgeColumns, REASONS, type Reason } from "./propose-features";

/** Why each column that a problem does not use is left out. */
export function unusedColumns(dataset: Dataset, settings: ProblemSettings): Map<Column, Reason> {
  const { columns } = dataset.table;
  const { target, features, derived } = settings;
  const sources = derived.flatMap((each) => ("column" in each ? each.column : dataset.report.timeColumns));
  const names = [target, ...features, ...sources];
  const used = new Set(names.map((name) => findColumn(columns, name)));
  const unused = columns.filter((column) => !used.has(column));
  if (unused.length === 0) return new Map();
  const { reasons } = judgeColumns(dataset, settings);
  return new Map(unused.map((column) => [column, reasons.get(column) ?? "unchosen"]));
}

/** A note for each reason, naming all its columns. Reading has its own notes on those that cannot be used. */
export function unusedNotes(dataset: Dataset, settings: ProblemSettings): string[] {
  return groups(unusedColumns(dataset, settings), ([, reason]) => reason)
    .filter(([reason]) => reason !== "text" && reason !== "empty")
    .map(([reason, all]) => {
      const names = listed(all.map(([{ name }]) => quoted(name)));
      return `${names} ${all.length === 1 ? "is not a feature" : "are not features"}: ${REASONS[reason]}.`;
    });
}

/** Measurements of one thing, such as two loads of a building or two marks of a pupil, correlate this closely. */
const CLOSELY = 0.9;
/** Among fewer features, one that close is more likely the point of the table. */
const FEWEST_FEATURES = 4;

/**
 * A feature that may be a second outcome, whatever its name: it ends the table together with the target, and follows it
 * closely. Only the user knows whether it is known in advance.
 */
export function possibleOutcome({ table, testTable }: Dataset, settings: ProblemSettings): string | null {
  const { target, features, forecast } = settings;
  // A test file shows what is known.
  if (forecast || testTable || features.length < FEWEST_FEATURES) return null;
  const pair = table.columns.filter(({ role }) => role === "measurement" || role === "category").slice(-2);
  const other = pair.find(({ name }) => features.includes(name));
  const isPair = pair.some(({ name }) => name === target) && pair.every(({ role }) => role === "measurement");
  return other && isPair && Math.abs(correlation(pair[0].values, pair[1].values)) >= CLOSELY
    ? other.name
    : null;
}
