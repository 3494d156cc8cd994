import type { GivenProblem } from "../../experiment/problem-schema";
import { type Rename, renameInProblem, renaming } from "../../experiment/rename-columns";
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
  if (target !== undefined && !usable.has(target))
    return { ...rest, positive: undefined, forecast: undefined, derived: [] };
  const kept = features?.filter((name) => usable.has(name));
  return {
    ...rest,
    target,
    features: kept?.length ? kept : undefined,
    derived: derived.filter((each) => !("column" in each) || usable.has(each.column)),
  };
}
