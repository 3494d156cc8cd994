import { type Column, type Dataset, findColumn } from "../dataset";
import { readFiles } from "../read";
import type { ReadSettings } from "../read-settings";

/** Reads each text as a file of its own. */
export const read = (texts: string | string[], settings: ReadSettings = {}): Promise<Dataset> =>
  readFiles(
    [texts].flat().map((text, index) => new File([text], `file ${index + 1}.csv`)),
    settings,
  );

export function column({ columns }: { columns: Column[] }, name: string): Column {
  const found = findColumn(columns, name);
  if (!found) throw new Error(`No column ${name} among ${columns.map((other) => other.name).join(", ")}`);
  return found;
}

export const valuesOf = ({ table }: Dataset, name: string): number[] => [...column(table, name).values];

export const namesOf = ({ table }: Dataset): string[] => table.columns.map(({ name }) => name);

/** Each row's time in UTC, to the minute. */
export const timesOf = ({ table }: Dataset): string[] =>
  [...(table.clock?.instants ?? [])].map((instant) => new Date(instant).toISOString().slice(0, 16));

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** A header and `count` rows. */
export const table = (header: string, count: number, row: (index: number) => string): string =>
  [header, ...range(count).map(row)].join("\n");

/** Reads `cells` as column `v`, beside a column of row counts. */
export const readCells = (
  cells: (string | number)[],
  settings?: ReadSettings,
  name = "v",
): Promise<Dataset> =>
  read(
    table(`n;${name}`, cells.length, (row) => `${row + 10};${cells[row]}`),
    settings,
  );
