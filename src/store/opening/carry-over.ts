import { needsTimes } from "../../data/columns/rules";
import type { ReadSettings } from "../../data/read-settings";
import type { GivenProblem } from "../../experiment/problem-schema";
import { type Rename, renameInProblem, renaming } from "../../experiment/rename-columns";
import { partOf, suits } from "../../problem/building/calendar";
import type { Summary } from "../../worker/file-jobs";

/** A problem as the user set it, and the reading whose names it uses. */
export interface Choice {
  problem: GivenProblem;
  summary: Summary;
}

const namesOf = ({ columns }: Summary): string[] => columns.map(({ name }) => name);

export const renamingBetween = (before: Summary, after: Summary): Rename =>
  renaming([before.report.sourceColumns, after.report.sourceColumns], [namesOf(before), namesOf(after)]);

/** As much of the choice as another reading of the files allows. The rest is left to be proposed. */
export function carryOver({ problem, summary: before }: Choice, summary: Summary): GivenProblem {
  if (before === summary) return problem;
  const { target, features, derived, ...rest } = renameInProblem(problem, renamingBetween(before, summary));
  // Periods are of times or of rows, and this reading may have lost the one or moved the other.
  const periods = rest.leaveOut?.filter(({ from }) =>
    typeof from === "string" ? summary.clock : summary.rowCount === before.rowCount,
  );
  if (rest.leaveOut) rest.leaveOut = periods?.length ? periods : undefined;
  const usable = new Set(
    summary.columns.filter(({ role }) => role !== "text" && role !== "empty").map(({ name }) => name),
  );
  const isNumeric = (name: string): boolean =>
    summary.columns.some((each) => each.name === name && each.range);
  rest.log = rest.log.filter(isNumeric);
  rest.treatAsMissing &&= rest.treatAsMissing.filter(
    (rule) => isNumeric(rule.column) && (summary.clock || !needsTimes(rule)),
  );
  if (target !== undefined && !usable.has(target))
    return { ...rest, positive: undefined, classes: undefined, forecast: undefined, derived: [] };
  // A target of another kind asks another question.
  const isCategory = ({ columns }: Summary, name?: string): boolean =>
    columns.some((column) => column.name === name && column.role === "category");
  if (isCategory(before, problem.target) !== isCategory(summary, target))
    Object.assign(rest, { positive: undefined, classes: undefined, forecast: undefined });
  const kept = features?.filter((name) => usable.has(name));
  return {
    ...rest,
    target,
    features: kept?.length ? kept : undefined,
    derived: derived.filter((each) =>
      "column" in each ? usable.has(each.column) : summary.clock && suits(partOf(each), summary.clock),
    ),
  };
}

/** The settings for one table that apply to another: how values are written, and whatever names columns that it has. */
export function carryReading(read: ReadSettings, before: Summary, after: Summary): ReadSettings {
  const { roles, decided, separator, headerRow, layout, station, time, columns, ranges, ...general } = read;
  const has = (name: string): boolean =>
    after.report.sourceColumns.includes(name) || namesOf(after).includes(name);
  const kept = <Item extends { column: string }>(items?: Item[]): Item[] | undefined =>
    items?.some(({ column }) => has(column)) ? items.filter(({ column }) => has(column)) : undefined;
  const isAlike = before.report.sourceColumns.every(has);
  return {
    ...general,
    layout: isAlike ? layout : undefined,
    station: after.report.stations?.names.includes(station ?? "") ? station : undefined,
    time: time?.every(has) && (isAlike || time.length > 0) ? time : undefined,
    columns: kept(columns),
    ranges: kept(ranges),
  };
}
