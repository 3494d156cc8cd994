import { isGap } from "../cells/kinds";
import type { Column } from "../dataset";
import { placesIn, unsharedNames } from "../sheet/join";
import type { TableFile } from "../sheet/table-file";
import { best, countWhere } from "../statistics";
import { eachBatch } from "./rows";

// What only a table's rows can tell of its role.

const isBlank = (cell = ""): boolean => cell.trim() === "" || isGap(cell.trim());

const blankAtFirst = ({ names, sample }: TableFile): number[] =>
  [...names.keys()].filter((column) => sample.every((row) => isBlank(row[column])));

/**
 * The tables whose target is empty. `targetIn` names the target of one table, which takes reading it, so it is asked
 * only if some column starts empty in one file and not in another.
 */
export async function findUnanswered(
  tables: TableFile[],
  encoding: string,
  targetIn: (source: TableFile) => Promise<Column | undefined>,
): Promise<TableFile[]> {
  const fullest = best(tables, (table) => -blankAtFirst(table).length);
  if (!fullest) return [];
  const fewest = blankAtFirst(fullest).length;
  const suspects = tables.filter(
    (table) => blankAtFirst(table).length > fewest && unsharedNames(fullest, table).length === 0,
  );
  const target = suspects.length > 0 ? await targetIn(fullest) : undefined;
  if (!target) return [];
  const found: TableFile[] = [];
  for (const table of suspects) {
    const [column] = placesIn(table.names, [target.name]);
    let isEmpty = blankAtFirst(table).includes(column);
    if (isEmpty)
      await eachBatch(table, encoding, (rows) => {
        isEmpty &&= rows.every((row) => isBlank(row[column]));
      });
    if (isEmpty) found.push(table);
  }
  return found;
}

const PROBE_ROWS = 50;
/** Fewer or narrower rows than these can recur by chance. */
const FEWEST_PROBES = 10;
const FEWEST_COLUMNS = 4;
const COPIED_SHARE = 0.9;

const cellKey = (cell = ""): string | number => Number(cell) || cell.trim();

/**
 * Those of `others` whose first rows are in `whole`, as a part's or a sample's are. Rows of few different values are all
 * met by chance, but then many times over, which `allowsRepeats` overlooks.
 */
export async function partsOf(
  whole: TableFile,
  others: TableFile[],
  encoding: string,
  allowsRepeats = false,
): Promise<TableFile[]> {
  const alike = others.filter((other) => other !== whole && unsharedNames(whole, other).length === 0);
  if (alike.length === 0 || whole.width < FEWEST_COLUMNS) return [];
  const rowKey = (row: string[]): string => whole.names.map((_, column) => cellKey(row[column])).join();
  const samples = alike.map(({ names, sample }) => {
    const places = placesIn(names, whole.names);
    return sample.slice(0, PROBE_ROWS).map((row) => places.map((place) => row[place]));
  });
  const probes = samples.map((rows) => [...new Set(rows.map(rowKey))]);
  const met = new Map(probes.flat().map((key) => [key, 0]));
  // Most rows are ruled out by a cell or two, which is far cheaper than their key.
  const cells = whole.names.map((_, column) => new Set(samples.flat().map((row) => cellKey(row[column]))));
  await eachBatch(whole, encoding, (rows) => {
    for (const row of rows) {
      const key = cells.every((known, column) => known.has(cellKey(row[column]))) ? rowKey(row) : "";
      if (met.has(key)) met.set(key, (met.get(key) ?? 0) + 1);
    }
  });
  return alike.filter((_, k) => {
    const counts = probes[k].map((key) => met.get(key) ?? 0);
    const isChance = !allowsRepeats && countWhere(counts, (count) => count > 1) * 2 > counts.length;
    return !isChance && countWhere(counts, Boolean) >= Math.max(FEWEST_PROBES, COPIED_SHARE * counts.length);
  });
}
