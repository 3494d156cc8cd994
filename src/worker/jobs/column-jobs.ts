import { findColumn } from "../../data/dataset";
import { pick } from "../../math/vector";
import { immediately, type Work } from "../../math/work";
import { withoutFaults } from "../../problem/building/cleaning";
import { numericColumn } from "../../problem/building/features";
import type { ProblemSettings } from "../../problem/problem";
import { type ColumnSummary, summariseColumn } from "../../problem/proposing/column-summary";
import { REASONS } from "../../problem/proposing/propose-features";
import { unusedColumns } from "../../problem/proposing/unused-columns";
import type { Context } from "../workspace";
import { risingOrder } from "./rising-order";
import type { Points } from "./run-jobs";

export interface ColumnRow extends ColumnSummary {
  /** Why the problem does not use this column; null if it does. */
  unused: string | null;
}

/** Every column's figures. Given the whole problem, also the reason for each column that it leaves out. */
export function* columns(
  { workspace: { dataset }, preview }: Context<ColumnRow[]>,
  problem: ProblemSettings | Pick<ProblemSettings, "target">,
): Work<ColumnRow[]> {
  const all = withoutFaults(dataset, "features" in problem ? problem : {}).table.columns;
  const target = findColumn(all, problem.target);
  const reasons = "features" in problem ? unusedColumns(dataset, problem) : null;
  const rows: ColumnRow[] = [];
  preview(() => rows);
  for (const [j, column] of all.entries()) {
    const reason = reasons?.get(dataset.table.columns[j]);
    rows.push({
      ...summariseColumn(column, target),
      unused: reason ? (column.reason ?? REASONS[reason]) : null,
    });
    yield rows.length / all.length;
  }
  return rows;
}

/** A column against another, or with `x` null against time (or the row number), in the order of time. */
export function readings(
  { workspace }: Context<Points>,
  { x, y, ...cleaning }: { x: string | null; y: string } & Pick<ProblemSettings, "treatAsMissing">,
): Work<Points> {
  return immediately(() => {
    const { table } = withoutFaults(workspace.dataset, cleaning);
    const ys = numericColumn(table, y).values;
    if (x !== null) return { xs: numericColumn(table, x).values, ys };
    const xs = table.clock?.instants ?? ys.map((_, row) => row + 1);
    const order = risingOrder(xs);
    return { xs: pick(xs, order), ys: pick(ys, order) };
  });
}
