import { kindOf } from "../cells/kinds";
import { InputError } from "../input-error";
import type { ReadSettings } from "../read-settings";
import { namedRole } from "../sets/names";
import { inspect, type TableFile } from "../sheet/table-file";
import { encodingOf, readHead } from "../sheet/text";
import { countWhere } from "../statistics";

// Telling an archive's tables from whatever else it holds.

/** A file of text that came out of a container. */
export interface Unpacked {
  file: File;
  /** Its place in the zip or workbook, with every folder. */
  path?: string;
  /** If it is a sheet: its name, among those of its workbook that hold a table. */
  sheets?: { names: string[]; chosen: string };
  notes: string[];
}

const LITTER = /(?:^|\/)(?:__MACOSX\/|\.[^./]|~\$)/;
const DATA_NAME =
  /(?:\.(?:[ct]sv|tab|txt|text|asc|prn|data?|arff|tra(?:in)?|trn|te?st|tes|xls[xmb]?|ods|zip|gz)|(?:^|\/)[^./]+)$/i;
const OTHER_NAME = /\.(?:names|info|md|pdf|docx?|html?|png|jpe?g|gif|svg|py|ipynb|r)$/i;
const NOTES_NAME =
  /^(?:read[ _-]?me.*|licen[cs]e|copying|citation|changelog|index|notes?|about|info|cover|contents|metadata|(?:data[ _-]?)?(?:description|dictionary)|codebook)$/i;

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const stemOf = (path: string): string => baseName(path).replace(/\.[^.]*$/, "");

export const isNamedAsNotes = (name: string): boolean => NOTES_NAME.test(name.trim());

export const isNamedAsTable = (path: string): boolean => /\.[ct]sv$/i.test(path);

/** Whether a file in a zip is plainly no table: litter, a description, a picture or a program. */
export const isBesideData = (path: string): boolean =>
  LITTER.test(path) || OTHER_NAME.test(path) || (!isNamedAsTable(path) && isNamedAsNotes(stemOf(path)));

/** Whether a file in a zip is worth unpacking. An extension such as `.valid` says so too. */
export const mayHoldData = (path: string, isLegacy: boolean): boolean =>
  !isBesideData(path) && (DATA_NAME.test(path) || (!isLegacy && !!namedRole(path.replace(/.*\./, ""))));

/** The shape of a file's first rows, or null if the reader would refuse it. */
export async function shapeOf(file: File, settings: ReadSettings): Promise<TableFile | null> {
  try {
    return inspect(file, await readHead(file, encodingOf(settings)), {
      separator: settings.separator,
    });
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const FEWEST_ROWS = 3;

/** A table has a column of numbers, and its rows are alike. */
export async function holdsTable(file: File, settings: ReadSettings): Promise<boolean> {
  const shape = await shapeOf(file, settings);
  if (!shape) return false;
  const { sample, valueColumns, width } = shape;
  const rows = sample.filter((row) => Math.abs(row.length - width) <= 1);
  const holdsNumbers = (column: number): boolean =>
    countWhere(rows, (row) => kindOf(row[column] ?? "") === "number") >= FEWEST_ROWS;
  return rows.length * 2 > sample.length && valueColumns.some(holdsNumbers);
}
