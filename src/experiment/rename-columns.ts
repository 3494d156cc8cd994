import type { ReadSettings } from "../data/read-settings";
import type { GivenProblem } from "./problem-schema";

// Another encoding or header row gives the same columns other names. Settings follow a column by its place.

export type Rename = (column: string) => string;

/** Each pair lists the names of the same columns, before and after. */
export function renaming(...pairs: [string[], string[]][]): Rename {
  const renamed = new Map<string, string>();
  for (const [before, after] of pairs) {
    if (before.length !== after.length) continue;
    const [old, now] = [new Set(before), new Set(after)];
    for (const [k, name] of before.entries())
      if (!now.has(name) && !old.has(after[k])) renamed.set(name, after[k]);
  }
  return (column) => renamed.get(column) ?? column;
}

export const renameInProblem = <Problem extends GivenProblem>(problem: Problem, rename: Rename): Problem => ({
  ...problem,
  target: problem.target === undefined ? undefined : rename(problem.target),
  features: problem.features?.map(rename),
  log: problem.log.map(rename),
  ...(problem.treatAsMissing && {
    treatAsMissing: problem.treatAsMissing.map((rule) => ({ ...rule, column: rename(rule.column) })),
  }),
  derived: problem.derived.map((each) =>
    "column" in each ? { ...each, column: rename(each.column) } : each,
  ),
});

export const renameInRead = (read: ReadSettings, rename: Rename): ReadSettings => ({
  ...read,
  time: read.time?.map(rename),
  ranges: read.ranges?.map((range) => ({ ...range, column: rename(range.column) })),
  columns: read.columns?.map((each) => ({ ...each, column: rename(each.column) })),
});

export const withoutColumns = ({ time, ranges, columns, ...read }: ReadSettings): ReadSettings => read;
