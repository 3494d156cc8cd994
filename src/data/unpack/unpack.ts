import { InputError } from "../input-error";
import { holdsWindows } from "../layouts/test-files";
import type { FileRole, ReadSettings } from "../read-settings";
import type { Report } from "../report";
import { givenRole, namedRole } from "../sets/names";
import { type Located, pathOf } from "../sets/sort";
import { unsharedNames } from "../sheet/join";
import { best } from "../statistics";
import { quoted, quotedNames } from "../wording";
import { Allowance } from "./allowance";
import { holdsTable, isNamedAsTable, shapeOf, type Unpacked } from "./contents";
import { between, type OnProgress } from "./streams";
import { type Unwrapping, unwrap } from "./unwrap";

/** Files of text, and what to report of their unpacking. */
export interface PlainFiles extends Pick<Report, "sheets" | "notes"> {
  files: Located[];
}

/** The choice of all an archive's tables, each in its role. It used to count them: "2 files together". */
const TOGETHER = "All that belong together";

/** What one of the user's files gives. */
interface Opened {
  tables: Unpacked[];
  /** What the `sheet` setting can name in it, the one in use being `chosen`. */
  names: string[];
  chosen?: string;
  inZip?: boolean;
  notes: string[];
}

async function withoutNotes(found: Unpacked[], settings: ReadSettings): Promise<Unpacked[]> {
  const tables: Unpacked[] = [];
  for (const one of found) {
    const isTable =
      (isNamedAsTable(one.file.name) && one.file.size > 0) || (await holdsTable(one.file, settings));
    if (isTable) tables.push(one);
  }
  return tables;
}

async function open(file: File, settings: ReadSettings, onProgress: OnProgress): Promise<Opened> {
  const job: Unwrapping = {
    settings,
    allowance: new Allowance(quoted(file.name)),
    refusals: [],
    passedOver: [],
  };
  const found = await unwrap(file, job, onProgress);
  // Of a lone file, the reader says best what is wrong with it.
  const all = found.length === 1 && job.refusals.length === 0 ? found : await withoutNotes(found, settings);
  if (all.length === 0) throw new InputError(job.refusals[0] ?? `There is no table in ${quoted(file.name)}.`);
  const unread = [...job.passedOver, ...found.flatMap((one) => (all.includes(one) ? [] : one.file.name))];
  const notes = [...job.refusals];
  if (unread.length > 0)
    notes.push(`In ${quoted(file.name)}, did not read as a table: ${quotedNames(unread)}.`);
  const sheetNames = all.flatMap(({ sheets }) => sheets?.names ?? []);
  if (all.length === 1) return { tables: all, names: sheetNames, chosen: all[0].sheets?.chosen, notes };

  const otherSheets = all.flatMap(({ sheets }) => (sheets && sheets.names.length > 1 ? sheets.names : []));
  const names = [TOGETHER, ...all.map((table) => table.file.name), ...otherSheets];
  const { sheet } = settings;
  const named = all.filter((table) => sheet && [table.file.name, table.sheets?.chosen].includes(sheet));
  const inZip = !all.every((table) => table.file.name.startsWith(`${file.name}/`));
  return named.length > 0
    ? { tables: named, names, inZip, chosen: sheet, notes }
    : { tables: all, names, inZip, chosen: TOGETHER, notes };
}

/** An archive with a role of its own lends it, with its name, to the tables named for it, or else to the largest and its like. */
async function inRoleOf(
  { name }: File,
  role: FileRole,
  tables: Unpacked[],
  settings: ReadSettings,
): Promise<Unpacked[]> {
  const named = tables.filter(({ file, path }) => namedRole(path ?? file.name) === role);
  const offered = named.length > 0 ? named : tables;
  const shapes = await Promise.all(offered.map(({ file }) => shapeOf(file, settings)));
  const largest = best(shapes, (shape) => shape?.file.size ?? 0);
  const isStranger = (shape: typeof largest): boolean =>
    !!shape && !!largest && !holdsWindows(largest) && unsharedNames(shape, largest).length > 0;
  return offered
    .filter((_, k) => !isStranger(shapes[k]))
    .map((table) => ({
      ...table,
      path: name,
      file: new File([table.file], name, { type: table.file.type }),
    }));
}

/** Replaces workbooks and archives by the tables in them. */
export async function unpack(
  files: File[],
  settings: ReadSettings,
  onProgress: OnProgress,
): Promise<PlainFiles> {
  const opened: Opened[] = [];
  const located: Located[] = [];
  for (const [k, file] of files.entries()) {
    const one = await open(file, settings, between(onProgress, k / files.length, (k + 1) / files.length));
    const role = givenRole(settings, file.name);
    const tables = role ? await inRoleOf(file, role, one.tables, settings) : one.tables;
    const archive = tables.length > 1 ? file.name : undefined;
    opened.push({ ...one, tables });
    for (const { file: inner, path = inner.name } of tables)
      located.push({
        file: inner,
        archive,
        path: inner.name === file.name ? pathOf(file) : `${pathOf(file)}/${path}`,
      });
  }
  const tables = opened.flatMap((one) => one.tables);
  const asked = /^\d+ files together$/.test(settings.sheet ?? "") ? TOGETHER : settings.sheet;
  const chosen = asked ?? opened.find((one) => one.chosen)?.chosen;
  const names = [...new Set(opened.flatMap((one) => one.names))];
  const inZip = opened.some((one) => one.inZip);
  if (chosen && names.length > 0 && !opened.some((one) => one.chosen === chosen))
    throw new InputError(`There is no sheet ${quoted(chosen)}. Choose among ${quotedNames(names)}.`);
  return {
    files: located,
    sheets: chosen && names.length > 0 ? { names: [...new Set([...names, chosen])], chosen, inZip } : null,
    notes: [...opened, ...tables].flatMap(({ notes }) => notes),
  };
}
