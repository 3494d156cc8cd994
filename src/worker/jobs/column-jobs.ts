import { findColumn } from "../../data/dataset";
import { pick } from "../../math/vector";
import type { Work } from "../../math/work";
import { planProblem } from "../../problem/build";
import { type ColumnSummary, summariseColumn } from "../../problem/column-summary";
import { numericColumn } from "../../problem/features";
import type { ProblemSettings } from "../../problem/problem";
import { type Context, immediately } from "../workspace";
import { risingOrder } from "./rising-order";
import type { Points } from "./run-jobs";

export function* columns(
  { workspace, preview }: Context<ColumnSummary[]>,
  { target }: { target: string },
): Work<ColumnSummary[]> {
  const all = workspace.dataset.table.columns;
  const summaries: ColumnSummary[] = [];
  preview(() => summaries);
  for (const column of all) {
    if (column.role !== "text") summaries.push(summariseColumn(column, findColumn(all, target)));
    yield summaries.length / all.length;
  }
  return summaries;
}

/** A column against another, or with `x` null against time (or the row number), in the order of time. */
export function readings(
  { workspace }: Context<Points>,
  { x, y }: { x: string | null; y: string },
): Work<Points> {
  return immediately(() => {
    const { table } = workspace.dataset;
    const ys = numericColumn(table, y).values;
    if (x !== null) return { xs: numericColumn(table, x).values, ys };
    const xs = table.clock?.instants ?? ys.map((_, row) => row + 1);
    const order = risingOrder(xs);
    return { xs: pick(xs, order), ys: pick(ys, order) };
  });
}

export interface TypedExample {
  /** The values that a prediction needs, as the file would hold them. */
  fields: { key: string; source: string; lag: number; value: number; levels: string[] }[];
  /** The same example as the model takes it: encoded and derived, but not scaled. */
  inputs: number[];
}

/** The data's last example, with whatever the user has typed in place of its values. */
export function typedExample(
  { workspace }: Context<TypedExample>,
  { problem, typed }: { problem: ProblemSettings; typed: Record<string, number> },
): Work<TypedExample> {
  return immediately(() => {
    const { slots, windows } = planProblem(workspace.dataset, problem);
    const last = windows.lasts[windows.lasts.length - 1];
    const fields = new Map<string, TypedExample["fields"][number]>();
    const inputs = slots.map(({ feature: { source, transform }, lag }) => {
      const key = `${lag} ${source.name}`;
      const value = typed[key] ?? source.values[windows.rows[last - lag]];
      fields.set(key, { key, source: source.name, lag, value, levels: source.levels });
      return transform ? transform(value) : value;
    });
    return { fields: [...fields.values()], inputs };
  });
}
