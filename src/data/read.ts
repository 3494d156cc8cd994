import type { Dataset } from "./dataset";
import { InputError, needsTable } from "./input-error";
import type { ReadSettings } from "./read-settings";
import { readTable } from "./read-table";
import { emptyReport } from "./report";
import { overruled } from "./sets/decided";
import { givenRole } from "./sets/names";
import type { TargetOf } from "./sets/read-sets";
import { type Located, pathOf, sortFiles } from "./sets/sort";
import type { ScanOptions } from "./sheet/scan";
import { encodingOf } from "./sheet/text";
import { containerOf } from "./unpack/containers";
import type { PlainFiles } from "./unpack/unpack";

/** Of the time to read an archive or a workbook, roughly. */
const UNPACKING_SHARE = 0.6;

/** Reads training, validation and test files, packed or not, in any order. `onProgress` gets a share that never falls. */
export async function readFiles(
  files: File[],
  settings: ReadSettings,
  onProgress?: (share: number) => void,
  targetOf: TargetOf = async () => undefined,
): Promise<Dataset> {
  if (files.length === 0) throw new InputError("There is no file to read.");
  let reported = 0;
  const advance = (share: number): void => {
    if (share < reported + 0.01) return;
    reported = share;
    onProgress?.(share);
  };
  let plain: PlainFiles = {
    files: files.map((file) => ({ file, path: pathOf(file) })),
    sheets: null,
    notes: [],
  };
  if ((await Promise.all(files.map(containerOf))).some(Boolean)) {
    const { unpack } = await import("./unpack/unpack");
    plain = await unpack(files, settings, (share) => advance(share * UNPACKING_SHARE));
  }
  const start = reported;
  const report = { ...emptyReport(encodingOf(settings)), sheets: plain.sheets, notes: plain.notes };
  const options = { settings, report, onProgress: (share: number) => advance(start + share * (1 - start)) };
  const dataset = await readPlain(plain.files, options, targetOf);
  report.missing.sort((a, b) => b.count - a.count);
  if (reported < 1) onProgress?.(1);
  const closer = overruled(settings, { report, columns: dataset.table.columns });
  return closer ? readFiles(files, closer, undefined, targetOf) : dataset;
}

async function readPlain(files: Located[], options: ScanOptions, targetOf: TargetOf): Promise<Dataset> {
  const { settings, report } = options;
  const sorted = await sortFiles(files, settings);
  const names = files.map(({ file }) => file.name);
  if (sorted.tables.length === 0)
    throw needsTable(names, sorted.windows.length > 0 ? "test windows" : "answers to test windows");
  if (files.length > 1 || (givenRole(settings, names[0]) ?? "train") !== "train")
    return (await import("./sets/read-sets")).readSets(sorted, options, targetOf);
  report.files = [{ name: names[0], role: "train" }];
  return { table: (await readTable(sorted.tables, options)).table, test: null, report };
}
