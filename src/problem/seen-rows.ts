import type { HeldTable, Table } from "../data/dataset";
import { extent } from "../data/statistics";
import type { ProblemSettings } from "./problem";
import { copiesIn } from "./repeats";

/** 1 for each row of a validation or test file that is also a row of the training table, or lies within its series. */
export function seenRows(held: HeldTable, table: Table, { forecast, split }: ProblemSettings): Uint8Array {
  const { clock, skipped } = table;
  const seen = Uint8Array.from(copiesIn(held, table), (row) => Number(row >= 0 && !skipped?.[row]));
  if (!clock || !held.clock || !(forecast || split === "time")) return seen;
  const [first, last] = extent(clock.instants.map((instant, row) => (skipped?.[row] ? NaN : instant)));
  for (const [row, instant] of held.clock.instants.entries())
    if (instant >= first && instant <= last) seen[row] = 1;
  return seen;
}
