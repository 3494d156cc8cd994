import { holdsAnswers, holdsWindows } from "../layouts/test-files";
import type { ReadSettings } from "../read-settings";
import { inspect, type TableFile } from "../sheet/table-file";
import { encodingOf, readHead } from "../sheet/text";
import { givenRole } from "./names";

/** Files by their shape. */
export interface Sorted {
  tables: TableFile[];
  windows: TableFile[];
  answers: TableFile[];
  /** Each file's shape with no settings. */
  detected: Map<File, TableFile>;
}

export async function sortFiles(files: File[], settings: ReadSettings): Promise<Sorted> {
  // In order of name, so that the order of dropping changes nothing. Padding puts part 2 before part 10.
  const sortKey = ({ name }: File): string => name.replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  const ordered = files.toSorted((a, b) => Number(sortKey(a) > sortKey(b)) - Number(sortKey(a) < sortKey(b)));
  const heads = await Promise.all(ordered.map((file) => readHead(file, encodingOf(settings))));
  // The settings describe the table. Test files beside it have a shape of their own.
  const isAlone = files.length === 1;
  const sources = ordered.map((file, index) => inspect(file, heads[index], isAlone ? settings : {}));
  const detected = new Map(sources.map((source) => [source.file, source]));
  if (isAlone && settings.layout) return { tables: sources, windows: [], answers: [], detected };
  const used = sources.filter(({ file }) => givenRole(settings, file.name) !== "unused");
  const windows = used.filter(holdsWindows);
  const answers = used.filter((source) => holdsAnswers(source, windows));
  const tables = sources.flatMap((source, index) => {
    if (windows.includes(source) || answers.includes(source)) return [];
    return [isAlone ? source : inspect(source.file, heads[index], settings)];
  });
  return { tables, windows, answers, detected };
}
