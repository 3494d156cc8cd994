import type { Dataset } from "./dataset";
import { InputError } from "./input-error";
import { holdsAnswers, holdsWindows, noteNearWindows, refuseMisfits } from "./layouts/test-files";
import type { ReadSettings } from "./read-settings";
import { readTable } from "./read-table";
import { readWindows } from "./read-windows";
import { emptyReport } from "./report";
import { inspect, type TableFile } from "./sheet/table-file";
import { readHead } from "./sheet/text";
import { containerOf } from "./unpack/containers";
import type { PlainFiles } from "./unpack/unpack";
import { quotedNames } from "./wording";

interface Sorted {
  tables: TableFile[];
  windows: TableFile[];
  answers: TableFile[];
}

/** Of the time to read an archive or a workbook, roughly. */
const UNPACKING_SHARE = 0.6;

/** Reads tables, test windows and answers, packed or not, in any order. `onProgress` gets a share that never falls. */
export async function readFiles(
  files: File[],
  settings: ReadSettings,
  onProgress?: (share: number) => void,
): Promise<Dataset> {
  if (files.length === 0) throw new InputError("There is no file to read.");
  let reported = 0;
  const advance = (share: number): void => {
    if (share < reported + 0.01) return;
    reported = share;
    onProgress?.(share);
  };
  let plain: PlainFiles = { files, settings, sheets: null, notes: [] };
  if ((await Promise.all(files.map(containerOf))).some(Boolean)) {
    const { unpack } = await import("./unpack/unpack");
    plain = await unpack(files, settings, (share) => advance(share * UNPACKING_SHARE));
  }
  const start = reported;
  const dataset = await readPlain(plain, (share) => advance(start + share * (1 - start)));
  if (reported < 1) onProgress?.(1);
  return dataset;
}

async function readPlain(
  { files, settings, sheets, notes }: PlainFiles,
  onProgress: (share: number) => void,
): Promise<Dataset> {
  const report = { ...emptyReport(settings.encoding ?? "utf-8"), sheets, notes };
  const sorted = await sortFiles(files, settings, report.encoding);
  if (sorted.tables.length === 0) {
    const content = sorted.windows.length > 0 ? "test windows" : "answers to test windows";
    throw new InputError(
      `There is nothing to train on in ${quotedNames(files.map(({ name }) => name))}, only ${content}. Add the training file.`,
      "needs-table",
    );
  }
  refuseMisfits(sorted.tables, sorted.windows);
  if (!settings.layout) report.notes.push(...noteNearWindows(sorted.tables[0]));
  const table = await readTable(sorted.tables, { settings, report, onProgress });
  const test = await readWindows(sorted, table, settings, report);
  report.missing.sort((a, b) => b.count - a.count);
  return { table, test, report };
}

async function sortFiles(files: File[], settings: ReadSettings, encoding: string): Promise<Sorted> {
  // In order of name, so that the order of dropping changes nothing. Padding puts part 2 before part 10.
  const sortKey = ({ name }: File): string => name.replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  const ordered = files.toSorted((a, b) => Number(sortKey(a) > sortKey(b)) - Number(sortKey(a) < sortKey(b)));
  const heads = await Promise.all(ordered.map((file) => readHead(file, encoding)));
  // The settings describe the table. Test files beside it have a shape of their own.
  const isAlone = files.length === 1;
  const sources = ordered.map((file, index) => inspect(file, heads[index], isAlone ? settings : {}));
  if (isAlone && settings.layout) return { tables: sources, windows: [], answers: [] };
  const windows = sources.filter(holdsWindows);
  const answers = sources.filter((source) => holdsAnswers(source, windows));
  const tables = sources.flatMap((source, index) => {
    if (windows.includes(source) || answers.includes(source)) return [];
    return [isAlone ? source : inspect(source.file, heads[index], settings)];
  });
  return { tables, windows, answers };
}
