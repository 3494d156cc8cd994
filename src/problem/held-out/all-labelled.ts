import type { Dataset, HeldTable, Table } from "../../data/dataset";
import { indicesWhere, pick } from "../../math/vector";
import type { ProblemSettings } from "../problem";
import { copiesIn } from "./repeats";

/** The same problem with nothing held out: the validation share, or the validation file, is trained on too. */
export function onAllLabelled(
  { validation, ...dataset }: Dataset,
  settings: ProblemSettings,
): { dataset: Dataset; settings: ProblemSettings } {
  const table = validation ? appended(dataset.table, validation, settings) : dataset.table;
  return { dataset: { ...dataset, table }, settings: { ...settings, holdout: 0, trainingSize: null } };
}

/** The table, then the rows of a file that it does not have yet. A forecast has room for one row at each time. */
function appended(table: Table, held: HeldTable, { forecast }: ProblemSettings): Table {
  const copies = copiesIn(held, table);
  const times = held.clock?.instants ?? new Float64Array(held.rowCount).fill(NaN);
  const taken = new Set(forecast ? table.clock?.instants : []);
  const rows = indicesWhere(held.rowCount, (row) => copies[row] < 0 && !taken.has(times[row]));
  const join = (own: Float64Array, other: Float64Array): Float64Array => {
    const all = new Float64Array(own.length + rows.length);
    all.set(own);
    all.set(pick(other, rows), own.length);
    return all;
  };
  return {
    rowCount: table.rowCount + rows.length,
    columns: table.columns.map((column, j) => {
      const { values, levels } = held.columns[j];
      return column.role === "text" ? column : { ...column, levels, values: join(column.values, values) };
    }),
    clock: table.clock && { ...table.clock, instants: join(table.clock.instants, times) },
  };
}
