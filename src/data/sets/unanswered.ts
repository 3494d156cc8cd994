import { isGap } from "../cells/kinds";
import type { Column } from "../dataset";
import type { ReadSettings } from "../read-settings";
import { placesIn, unsharedNames } from "../sheet/join";
import { RowFilter } from "../sheet/row-filter";
import type { TableFile } from "../sheet/table-file";
import { encodingOf, streamRows } from "../sheet/text";
import { best } from "../statistics";
import { givenRole, namedRole } from "./names";
import { type Roles, withRole } from "./propose";

const isBlank = (cell = ""): boolean => cell.trim() === "" || isGap(cell.trim());

const blankAtFirst = ({ names, sample }: TableFile): number[] =>
  [...names.keys()].filter((column) => sample.every((row) => isBlank(row[column])));

async function isBlankThroughout(source: TableFile, column: number, encoding: string): Promise<boolean> {
  const filter = new RowFilter(source, () => false);
  let isEmpty = true;
  await streamRows(source.file, encoding, source, (rows) => {
    isEmpty &&= rows.every((row) => !filter.accepts(row) || isBlank(row[column]));
  });
  return isEmpty;
}

/**
 * The tables that would be joined, but whose target is empty. `targetIn` names the target of one table, which takes
 * reading it, so it is asked only if some column starts empty in one file and not in another.
 */
export async function findUnanswered(
  roles: Roles,
  settings: ReadSettings,
  targetIn: (source: TableFile) => Promise<Column | undefined>,
): Promise<TableFile[]> {
  const tables = withRole(roles, "train");
  const blanks = new Map(tables.map((table) => [table, blankAtFirst(table)]));
  const countOf = (table: TableFile): number => blanks.get(table)?.length ?? 0;
  const fullest = best(tables, (table) => -countOf(table));
  if (!fullest) return [];
  const suspects = tables.filter(
    (table) =>
      countOf(table) > countOf(fullest) &&
      !givenRole(settings, table.file.name) &&
      namedRole(table.file.name) !== "train" &&
      unsharedNames(fullest, table).length === 0,
  );
  const target = suspects.length > 0 ? await targetIn(fullest) : undefined;
  if (!target) return [];
  const found: TableFile[] = [];
  for (const table of suspects) {
    const [column] = placesIn(table.names, [target.name]);
    const mayBeEmpty = blanks.get(table)?.includes(column);
    if (mayBeEmpty && (await isBlankThroughout(table, column, encodingOf(settings)))) found.push(table);
  }
  return found;
}
