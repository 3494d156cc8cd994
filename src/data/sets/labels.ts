import Papa from "papaparse";
import { counted } from "../../math/format";
import { InputError } from "../input-error";
import type { Report } from "../report";
import { placesIn } from "../sheet/join";
import { inspect, type TableFile, uniqueNames } from "../sheet/table-file";
import { readHead, SHEET_TYPE } from "../sheet/text";
import { quoted, quotedNames } from "../wording";
import { keysOf, outlineOf } from "./outline";
import { eachBatch, writtenColumns } from "./rows";

/** `007`, `7` and `7.0` are one key. Long ids would lose digits as numbers. */
const keyOf = (cells: string[]): string =>
  cells.map((cell = "") => cell.trim().replace(/^0*(\d+?)(?:\.0+)?$/, "$1")).join("\t");

/** The tables with the columns of `labels` after their own, matched by the columns that both have or else in order. */
export async function withLabels(
  tables: TableFile[],
  labels: TableFile[],
  { encoding, notes }: Report,
): Promise<TableFile[]> {
  if (labels.length === 0) return tables;
  const [first] = labels;
  const [from, to] = [labels, tables].map((sources) => quotedNames(sources.map(({ file }) => file.name)));
  const stray = labels.find(({ names }) => placesIn(names, first.names).includes(-1));
  if (stray) throw new InputError(`${from} all look like labels for ${to}. Keep one, and remove the others.`);
  const keys = keysOf(outlineOf(first), outlineOf(tables[0]));
  const own = first.names.filter((name) => !keys.includes(name));
  const columns = await writtenColumns(labels, [...keys, ...own], encoding);
  const byKey = new Map<string, string[]>();
  for (const row of columns[0].keys()) {
    const cells = columns.map((column) => column[row]);
    const key = keys.length > 0 ? keyOf(cells.splice(0, keys.length)) : String(row);
    if ((byKey.get(key) ?? cells).join() !== cells.join())
      throw new InputError(
        `${from} has different labels for ${quoted(key)} of ${quotedNames(keys)}. Keep one row for each.`,
      );
    byKey.set(key, cells);
  }

  const headings = first.header < 0 ? own.map(() => "label") : own;
  const unused = new Set(byKey.keys());
  let count = 0;
  const joined: TableFile[] = [];
  for (const table of tables) {
    const places = placesIn(table.names, keys);
    const header = table.header < 0 ? table.names : table.labels;
    const lines = (rows: string[][]): Blob =>
      new Blob([Papa.unparse(rows, { delimiter: "\t", newline: "\n" }), "\n"]);
    const parts = [lines([[...header, ...uniqueNames(headings)]])];
    await eachBatch(table, encoding, (rows) => {
      const labelled = rows.map((row, k) => {
        const key = keys.length > 0 ? keyOf(places.map((place) => row[place])) : String(count + k);
        unused.delete(key);
        return [...row.slice(0, table.width), ...(byKey.get(key) ?? own.map(() => ""))];
      });
      count += rows.length;
      if (rows.length > 0) parts.push(lines(labelled));
    });
    const file = new File(parts, table.file.name, { type: SHEET_TYPE });
    joined.push(inspect(file, await readHead(file, encoding), { headerRow: 1 }));
  }

  if (keys.length === 0 && count !== byKey.size)
    throw new InputError(
      `${from} has ${counted(byKey.size, "label")} for the ${counted(count, "row")} of ${to}. Give each row one, or give both files a column of ids.`,
    );
  if (unused.size === byKey.size)
    throw new InputError(
      `No row of ${from} has the ${quotedNames(keys)} of a row of ${to}, so its labels cannot be matched.`,
    );
  const how = keys.length > 0 ? `matched by ${quotedNames(keys)}` : "row by row";
  const rest = unused.size > 0 ? ` Left out ${counted(unused.size, "label")} with no such row.` : "";
  notes.push(`Added ${quotedNames(headings)} from ${from} to ${to}, ${how}.${rest}`);
  return joined;
}
