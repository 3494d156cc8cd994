import { holdsAnswers, holdsWindows } from "../layouts/test-files";
import type { ReadSettings } from "../read-settings";
import { namedRole } from "../sets/names";
import { proposeRoles, withRole } from "../sets/propose";
import { unsharedNames } from "../sheet/join";
import type { TableFile } from "../sheet/table-file";
import { encodingOf, streamRows } from "../sheet/text";
import { best } from "../statistics";
import { quoted, quotedNames } from "../wording";
import { shapeOf, type Unpacked } from "./contents";

// Which of a zip's tables belong together.

const PROBE_ROWS = 50;
/** Fewer or narrower rows than these can recur by chance. */
const FEWEST_PROBES = 10;
const FEWEST_COLUMNS = 4;
const COPIED_SHARE = 0.9;

const rowKey = (row: string[]): string =>
  row
    .map((cell) => Number(cell) || cell.trim())
    .join()
    .replace(/,+$/, "");

/** The tables that repeat rows of `main`, as a sample or a corrected copy does. Joined, they would leak into validation. */
async function copiesOf(main: TableFile, others: TableFile[], encoding: string): Promise<TableFile[]> {
  if (others.length === 0 || main.width < FEWEST_COLUMNS) return [];
  const probes = others.map(({ sample }) => [...new Set(sample.slice(0, PROBE_ROWS).map(rowKey))]);
  const unseen = new Set(probes.flat());
  await streamRows(main.file, encoding, main, (rows) => {
    for (const row of rows) unseen.delete(rowKey(row));
  });
  return others.filter((_, k) => {
    const seen = probes[k].filter((key) => !unseen.has(key)).length;
    return seen >= Math.max(FEWEST_PROBES, COPIED_SHARE * probes[k].length);
  });
}

/** The largest table, with those that continue it and any files for validation and testing. */
export async function largestCompany(
  all: Unpacked[],
  settings: ReadSettings,
): Promise<{ company: Unpacked[]; notes: string[] }> {
  const shapes: TableFile[] = [];
  for (const { file } of all) {
    const shape = await shapeOf(file, settings);
    // The reader will say what is wrong with it.
    if (!shape) return { company: all, notes: [] };
    shapes.push(shape);
  }
  const windows = shapes.filter(holdsWindows);
  const tables = shapes.filter((shape) => !windows.includes(shape) && !holdsAnswers(shape, windows));
  const training = withRole(proposeRoles(tables, settings), "train");
  const named = training.filter(({ file }) => namedRole(file.name) === "train");
  const main = best(named.length > 0 ? named : training, ({ file }) => file.size);
  if (!main) return { company: all, notes: [] };
  const joinable = withRole(proposeRoles(tables, settings, main), "train");
  const strangers = joinable.filter((table) => unsharedNames(main, table).length > 0);
  const alike = joinable.filter((table) => table !== main && !strangers.includes(table));
  const copies = await copiesOf(main, alike, encodingOf(settings));

  const leftOut = (files: TableFile[], reason: string): string[] =>
    files.length === 0
      ? []
      : [
          `Left out ${quotedNames(files.map(({ file }) => file.name))}, whose ${reason} ${quoted(main.file.name)}.`,
        ];
  return {
    company: all.filter((_, k) => !strangers.includes(shapes[k]) && !copies.includes(shapes[k])),
    notes: [...leftOut(strangers, "columns are not those of"), ...leftOut(copies, "first rows are also in")],
  };
}
