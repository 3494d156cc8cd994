import { InputError } from "../input-error";
import { holdsAnswers, holdsWindows } from "../layouts/test-files";
import type { ReadSettings } from "../read-settings";
import { inspect, type TableFile } from "../sheet/table-file";
import { encodingOf, type Head, readHead } from "../sheet/text";
import { givenRole } from "./names";

/** A file of text, and where it was found. */
export interface Located {
  file: File;
  /** With its archive and its folders. */
  path: string;
  /** The archive or workbook that it came in, if it came with others. */
  archive?: string;
}

/** A file that was picked in a folder knows of it. */
export const pathOf = (file: File): string => file.webkitRelativePath || file.name;

/** Roles go by name, so namesakes go by their paths. */
function namedApart(files: Located[], settings: ReadSettings): Located[] {
  return files.map((each) => {
    const { file, path } = each;
    const hasNamesake = files.some((other) => other.file.name === file.name && other.path !== path);
    if (!hasNamesake || settings.legacyRules || givenRole(settings, file.name)) return each;
    return { ...each, file: new File([file], path, { type: file.type }) };
  });
}

/** A file's shape as the settings have it. They describe the training file, and another may have been saved otherwise. */
export type SourceFile = TableFile & Located & { detected: TableFile };

/** Files by their shape. */
export interface Sorted {
  tables: SourceFile[];
  windows: TableFile[];
  answers: TableFile[];
}

export async function sortFiles(files: Located[], settings: ReadSettings): Promise<Sorted> {
  // In order of name, so that the order of dropping changes nothing. Padding puts part 2 before part 10.
  const sortKey = ({ file }: Located): string =>
    file.name.replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  const ordered = namedApart(files, settings).toSorted(
    (a, b) => Number(sortKey(a) > sortKey(b)) - Number(sortKey(a) < sortKey(b)),
  );
  const heads = await Promise.all(ordered.map(({ file }) => readHead(file, encodingOf(settings))));
  const isAlone = files.length === 1;
  const shapes = ordered.map(({ file }, k) =>
    isAlone ? inspect(file, heads[k], settings) : asDecided(file, heads[k], settings),
  );
  const used =
    isAlone && settings.layout
      ? []
      : shapes.filter(({ file }) => givenRole(settings, file.name) !== "unused");
  const windows = used.filter(holdsWindows);
  const answers = used.filter((shape) => holdsAnswers(shape, windows));
  const tables = shapes.flatMap((detected, k) => {
    if (windows.includes(detected) || answers.includes(detected)) return [];
    return {
      ...(isAlone ? detected : asSet(detected, ordered[k], heads[k], settings)),
      ...ordered[k],
      detected,
    };
  });
  return { tables, windows, answers };
}

/** The shape that is detected, unless another was when the file was accepted. */
function asDecided(file: File, head: Head, { decided }: ReadSettings): TableFile {
  const [now, shapes = {}] = [inspect(file, head, {}), decided?.shapes];
  const then = Object.hasOwn(shapes, file.name) && shapes[file.name];
  const hasMoved = then && (then.separator !== now.separator || then.headerRow !== now.header + 1);
  return hasMoved ? inspect(file, head, then) : now;
}

/** An archive may hold a small table that has nothing to do with the settings. */
function asSet(
  detected: TableFile,
  { file, archive }: Located,
  head: Head,
  settings: ReadSettings,
): TableFile {
  const { separator, headerRow, legacyTypes } = settings;
  if (separator === undefined && headerRow === undefined && !legacyTypes) return detected;
  try {
    return inspect(file, head, settings);
  } catch (error) {
    if (archive && error instanceof InputError) return detected;
    throw error;
  }
}
