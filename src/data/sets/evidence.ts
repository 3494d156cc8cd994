import { isGap } from "../cells/kinds";
import { type Column, nameKey } from "../dataset";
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
export async function findUnanswered<Source extends TableFile>(
  tables: Source[],
  encoding: string,
  targetIn: (source: TableFile) => Promise<Column | undefined>,
): Promise<Source[]> {
  const fullest = best(tables, (table) => -blankAtFirst(table).length);
  if (!fullest) return [];
  const fewest = blankAtFirst(fullest).length;
  const suspects = tables.filter(
    (table) => blankAtFirst(table).length > fewest && unsharedNames(fullest, table).length === 0,
  );
  const target = suspects.length > 0 ? await targetIn(fullest) : undefined;
  if (!target) return [];
  const found: Source[] = [];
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
/** Fewer rows than these can recur by chance. */
const FEWEST_PROBES = 10;
const COPIED_SHARE = 0.9;

const cellKey = (cell = ""): string | number => Number(cell) || cell.trim();

/** For each table, the names of those among `wholes` that hold its first rows and its last, and so lose none of it. */
export async function findWholes(
  tables: TableFile[],
  wholes: TableFile[],
  encoding: string,
): Promise<string[][]> {
  const starts = await findHolders(tables, wholes, encoding);
  const endings: TableFile[] = [];
  for (const [k, table] of tables.entries()) {
    let sample: string[][] = [];
    if (starts[k].length > 0)
      await eachBatch(table, encoding, (rows) => {
        sample = [...sample, ...rows].slice(-PROBE_ROWS);
      });
    endings.push({ ...table, sample });
  }
  const ends = await findHolders(endings, wholes, encoding);
  return starts.map((names, k) => names.filter((name) => ends[k].includes(name)));
}

/**
 * The same for the rows in each table's `sample`. Rows of few different values are all met by chance, but then many
 * times over. Formats 1 and 2 overlooked that, and passed over narrow tables instead.
 */
export async function findHolders(
  tables: TableFile[],
  wholes: TableFile[],
  encoding: string,
  isLegacy = false,
): Promise<string[][]> {
  const keyFor = ({ names }: TableFile): ((row: string[]) => string) => {
    const order = [...names.keys()].sort((a, b) => nameKey(names[a]).localeCompare(nameKey(names[b]), "en"));
    return (row) =>
      order
        .map((column) => cellKey(row[column]))
        .join()
        .replace(/^,+|,+$/g, "");
  };
  const samples = tables.map(({ sample, width }) =>
    width < (isLegacy ? 4 : 2) ? [] : sample.slice(0, PROBE_ROWS),
  );
  const probes = tables.map((table, k) => [...new Set(samples[k].map(keyFor(table)))]);
  const sought = new Set(probes.flat());
  // Most rows are ruled out by a cell or two, which is far cheaper than their key.
  const cells = new Set(samples.flat(2).map(cellKey));
  const within = tables.map((): string[] => []);
  for (const whole of tables.length > 1 && sought.size > 0 ? wholes : []) {
    const [keyOf, met] = [keyFor(whole), new Map<string, number>()];
    await eachBatch(whole, encoding, (rows) => {
      for (const row of rows) {
        const key = row.every((cell) => cells.has(cellKey(cell))) && keyOf(row);
        if (key && sought.has(key)) met.set(key, (met.get(key) ?? 0) + 1);
      }
    });
    for (const [k, keys] of probes.entries()) {
      if (
        tables[k].file === whole.file ||
        countWhere(keys.slice(0, FEWEST_PROBES), (key) => met.has(key)) === 0
      )
        continue;
      const counts = keys.map((key) => met.get(key) ?? 0);
      const isChance = !isLegacy && countWhere(counts, (count) => count > 1) * 2 > keys.length;
      if (!isChance && countWhere(counts, Boolean) >= Math.max(FEWEST_PROBES, COPIED_SHARE * keys.length))
        within[k].push(whole.file.name);
    }
  }
  return within;
}
