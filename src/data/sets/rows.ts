import { placesIn } from "../sheet/join";
import { RowFilter } from "../sheet/row-filter";
import type { TableFile } from "../sheet/table-file";
import { streamRows } from "../sheet/text";

/** Hands over a file's rows of data as they are written, a batch at a time. */
export async function eachBatch(
  source: TableFile,
  encoding: string,
  onRows: (rows: string[][]) => void,
): Promise<void> {
  const filter = new RowFilter(source, () => false, { isTest: true });
  await streamRows(source.file, encoding, source, (rows) =>
    onRows(rows.filter((row) => filter.accepts(row))),
  );
}

/** The cells of the named columns, as the files write them one after another. */
export async function writtenColumns(
  sources: TableFile[],
  names: string[],
  encoding: string,
): Promise<string[][]> {
  const columns = names.map((): string[] => []);
  for (const source of names.length > 0 ? sources : []) {
    const places = placesIn(source.names, names);
    await eachBatch(source, encoding, (rows) => {
      for (const [k, place] of places.entries())
        for (const row of rows) columns[k].push(row[place]?.trim() ?? "");
    });
  }
  return columns;
}
