import { groups } from "d3-array";
import { type Column, type Dataset, findColumn } from "../../data/dataset";
import { quoted } from "../../data/wording";
import { listed } from "../../math/format";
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
