import type { Column, Dataset, HeldTable, Table } from "../../data/dataset";
import { toSeries } from "../../data/series";
import { sharedZone } from "../../data/time/zone";
import { quoted } from "../../data/wording";
import { listed } from "../../math/format";
import { indices, indicesWhere, pick } from "../../math/vector";
import { isOfTime, timeColumnFor } from "./calendar";

/** The columns that a problem uses. */
export interface Used {
  target: Column;
  /** One for each of the pipeline's columns. */
  sources: Column[];
}

/** A validation or test file, set out like the training table so that examples can be cut from it in the same way. */
export interface Stretch extends Used {
  dataset: Dataset;
  /** For each row of the stretch's table, the file's own row; −1 for one that another file lends as history. */
  rows: Int32Array;
}

export const namesOf = ({ files }: HeldTable): string => listed(files.map(quoted));

/** Says which of some columns a file lacks; null if it has them all. */
export function lackIn(held: HeldTable, columns: Column[]): string | null {
  const lacking = [...new Set(columns.map(({ name }) => name))].filter((name) => held.absent.includes(name));
  if (lacking.length === 0) return null;
  return `${namesOf(held)} has no column${lacking.length > 1 ? "s" : ""} ${listed(lacking.map(quoted))}`;
}

/** A file's rows. Given `others`, it is a series, and their rows fill in the times that it does not have. */
export function stretchOf(dataset: Dataset, used: Used, own: Table, others: Table[] = []): Stretch {
  const places = [...new Set([used.target, ...used.sources])]
    .map((column) => dataset.table.columns.indexOf(column))
    .filter((place) => place >= 0);
  const narrow = (table: Table): Table => ({ ...table, columns: places.map((j) => table.columns[j]) });
  const lenders = own.clock ? others.filter(({ clock }) => clock) : [];
  const { table, rows } =
    lenders.length > 0
      ? merged(
          [own, ...lenders].map((each) => inOrder(narrow(each), toSeries({ ...dataset, table: each }).rows)),
        )
      : { table: narrow(own), rows: indices(own.rowCount) };
  const counterpart = (column: Column): Column =>
    isOfTime(column)
      ? timeColumnFor(table, column)
      : table.columns[places.indexOf(dataset.table.columns.indexOf(column))];
  return {
    dataset: { ...dataset, table },
    rows,
    target: counterpart(used.target),
    sources: used.sources.map(counterpart),
  };
}

interface Part {
  table: Table;
  rows: Int32Array;
  instants: Float64Array;
}

const inOrder = (table: Table, rows: Int32Array): Part => ({
  table,
  rows,
  instants: pick(table.clock?.instants ?? new Float64Array(), rows),
});

/** One row for each time, from the first part that has it. */
function merged(parts: Part[]): { table: Table; rows: Int32Array } {
  const [own] = parts;
  const times = joined(parts.map(({ instants }) => instants));
  const sorted = indices(times.length).sort((a, b) => times[a] - times[b] || a - b);
  const order = indicesWhere(sorted.length, (k) => times[sorted[k]] !== times[sorted[k - 1]]).map(
    (k) => sorted[k],
  );
  const columns = own.table.columns.map((column, j) => {
    const levels = [...new Set(parts.flatMap(({ table }) => table.columns[j].levels))];
    const values = parts.map(({ table, rows }) =>
      recoded(pick(table.columns[j].values, rows), table.columns[j].levels, levels),
    );
    return { ...column, levels, values: pick(joined(values), order) };
  });
  const zone = sharedZone(parts.flatMap(({ table }) => table.clock ?? []));
  const clock = own.table.clock && { ...own.table.clock, instants: pick(times, order), zone };
  return { table: { rowCount: order.length, columns, clock }, rows: order.map((k) => own.rows[k] ?? -1) };
}

function recoded(values: Float64Array, from: string[], to: string[]): Float64Array {
  const codes = from.map((level) => to.indexOf(level));
  return codes.length > 0 ? values.map((code) => codes[code] ?? NaN) : values;
}

function joined(arrays: Float64Array[]): Float64Array {
  const all = new Float64Array(arrays.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const array of arrays) {
    all.set(array, at);
    at += array.length;
  }
  return all;
}
