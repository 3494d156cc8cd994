import { counted } from "../../math/format";
import { InputError } from "../input-error";
import type { FileRole, ReadSettings } from "../read-settings";
import type { Report } from "../report";
import { givenRole, namedRole } from "../sets/names";
import { quoted, quotedNames } from "../wording";
import { Allowance } from "./allowance";
import { largestCompany } from "./company";
import { holdsTable, isNamedAsTable, type Unpacked } from "./contents";
import { between, type OnProgress } from "./streams";
import { type Unwrapping, unwrap } from "./unwrap";

/** Files of text, and what to report of their unpacking. */
export interface PlainFiles extends Pick<Report, "sheets" | "notes"> {
  files: File[];
}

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
  const job: Unwrapping = { settings, allowance: new Allowance(quoted(file.name)), refusals: [] };
  const found = await unwrap(file, job, onProgress);
  // Of a lone file, the reader says best what is wrong with it.
  const all = found.length === 1 && job.refusals.length === 0 ? found : await withoutNotes(found, settings);
  if (all.length === 0) throw new InputError(job.refusals[0] ?? `There is no table in ${quoted(file.name)}.`);
  const sheetNames = all.flatMap(({ sheets }) => sheets?.names ?? []);
  if (all.length === 1)
    return { tables: all, names: sheetNames, chosen: all[0].sheets?.chosen, notes: job.refusals };

  const { company, notes } = await largestCompany(all, settings);
  const usual = company.length > 1 ? `${counted(company.length, "file")} together` : company[0].file.name;
  const otherSheets = all.flatMap(({ sheets }) => (sheets && sheets.names.length > 1 ? sheets.names : []));
  const names = [usual, ...all.map((table) => table.file.name), ...otherSheets];
  const { sheet } = settings;
  const named = all.filter((table) => sheet && [table.file.name, table.sheets?.chosen].includes(sheet));
  return named.length > 0
    ? { tables: named, names, inZip: true, chosen: sheet, notes: job.refusals }
    : { tables: company, names, inZip: true, chosen: usual, notes: [...job.refusals, ...notes] };
}

/** An archive with a role of its own lends its tables its name, and so that role. If some are named for it, only those are used. */
function inRoleOf({ name }: File, role: FileRole, tables: Unpacked[]): Unpacked[] {
  const named = tables.filter(({ file }) => namedRole(file.name) === role);
  return (named.length > 0 ? named : tables).map((table) => ({
    ...table,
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
  for (const [k, file] of files.entries()) {
    const one = await open(file, settings, between(onProgress, k / files.length, (k + 1) / files.length));
    const role = givenRole(settings, file.name);
    opened.push(role ? { ...one, tables: inRoleOf(file, role, one.tables) } : one);
  }
  const tables = opened.flatMap((one) => one.tables);
  const chosen = settings.sheet ?? opened.find((one) => one.chosen)?.chosen;
  const names = [...new Set(opened.flatMap((one) => one.names))];
  const inZip = opened.some((one) => one.inZip);
  if (chosen && names.length > 0 && !opened.some((one) => one.chosen === chosen))
    throw new InputError(`There is no sheet ${quoted(chosen)}. Choose among ${quotedNames(names)}.`);
  return {
    files: tables.map(({ file }) => file),
    sheets: chosen && names.length > 0 ? { names: [...new Set([...names, chosen])], chosen, inZip } : null,
    notes: [...opened, ...tables].flatMap(({ notes }) => notes),
  };
}
