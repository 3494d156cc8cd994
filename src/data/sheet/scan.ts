import { areNumberedLabels } from "../cells/months";
import { checkTableSize } from "../limits";
import type { ReadSettings } from "../read-settings";
import { type Report, reportMissing } from "../report";
import { Collector, type CollectorOptions, type Format } from "./collector";
import { reportDecimal } from "./decimals";
import { formatsFrom, holdsNumbers, isOverturned } from "./formats";
import { columnOrder } from "./join";
import { RowFilter } from "./row-filter";
import type { Sheet } from "./sheet";
import type { TableFile } from "./table-file";
import { streamRows } from "./text";

export interface Scan extends Sheet {
  /** The row at which each file begins. */
  fileStarts: number[];
}

export interface ScanOptions {
  settings: ReadSettings;
  report: Report;
  /** So many leading columns are labels, whatever they look like. */
  labelColumns?: number;
  /** Called with the share of the files read so far. */
  onProgress?: (share: number) => void;
}

/** Distinct texts to hold across all columns, which bounds the memory that free text takes. */
const LEVEL_BUDGET = 300_000;

/** Reads files with the same columns as one sheet. */
export async function scan(sources: TableFile[], options: ScanOptions): Promise<Scan> {
  const { settings, report, labelColumns = 0 } = options;
  const [first] = sources;
  const isLabel = (column: number, { kind }: Format): boolean =>
    column < labelColumns ||
    (kind === "date" && areNumberedLabels(first.sample.map((row) => row[column]).filter(Boolean)));
  const decide = (collectors: Collector[]): Format[] =>
    formatsFrom(collectors, settings.decimal, first.separator).map((format, column) =>
      isLabel(column, format) ? { ...format, kind: "text" } : format,
    );

  const trial = collectorsFor(
    first.names.map(() => ({ kind: "number", decimal: "." })),
    first.sample.length,
    settings,
  );
  for (const [column, collector] of trial.entries()) collector.add(first.sample, column);

  let pass = await readAll(sources, decide(trial), options);
  const formats = decide(pass.collectors);
  if (pass.collectors.some((collector, column) => isOverturned(collector, formats[column]))) {
    pass.collectors.length = 0;
    pass = await readAll(sources, formats, options);
  }

  const { collectors, rowCount, fileStarts, notes } = pass;
  report.notes.push(...notes);
  const numeric = collectors.flatMap((collector, column) => {
    const { marks, format } = collector;
    return holdsNumbers(collector) ? [{ name: first.names[column], marks, decimal: format.decimal }] : [];
  });
  reportDecimal(numeric, settings.decimal, report);
  const fields = collectors.flatMap((collector, column) => {
    const isNamed = first.labels[column] !== "";
    if (!isNamed && collector.missing.get("") === rowCount) return [];
    const isText = collector.format.kind === "text";
    for (const [spelling, count] of collector.missing)
      reportMissing(report, spelling, count, isText && spelling !== "");
    return [collector.finish(first.names[column], isNamed)];
  });
  return { rowCount, fields, fileStarts };
}

function collectorsFor(formats: Format[], capacity: number, settings: ReadSettings): Collector[] {
  const spellings = (list: string[] = []): Set<string> =>
    new Set(list.map((text) => text.trim().toLowerCase()));
  const options: CollectorOptions = {
    capacity,
    maxLevels: Math.floor(LEVEL_BUDGET / formats.length),
    isStrict: settings.decimal !== undefined,
    missing: spellings(settings.missing),
    keep: spellings(settings.keep),
  };
  return formats.map((format) => new Collector(format, options));
}

interface Pass {
  collectors: Collector[];
  rowCount: number;
  fileStarts: number[];
  notes: string[];
}

async function readAll(
  sources: TableFile[],
  formats: Format[],
  { settings, report, onProgress }: ScanOptions,
): Promise<Pass> {
  const expectedRows = sources.reduce((sum, source) => sum + source.expectedRows, 0);
  const totalBytes = sources.reduce((sum, source) => sum + source.file.size, 0);
  checkTableSize(expectedRows, formats.length);
  const orders = sources.map((source) => columnOrder(sources[0], source));
  const collectors = collectorsFor(formats, Math.ceil(expectedRows * 1.05), settings);
  const pass: Pass = { collectors, rowCount: 0, fileStarts: [], notes: [] };
  let earlierBytes = 0;
  for (const [index, source] of sources.entries()) {
    const filter = new RowFilter(source);
    pass.fileStarts.push(pass.rowCount);
    const isGarbled = await streamRows(source.file, report.encoding, source.separator, (batch, bytesRead) => {
      const rows = batch.filter((row) => filter.accepts(row));
      pass.rowCount += rows.length;
      checkTableSize(pass.rowCount, formats.length);
      for (const [column, collector] of collectors.entries()) collector.add(rows, orders[index][column]);
      onProgress?.((earlierBytes + bytesRead) / totalBytes);
    });
    earlierBytes += source.file.size;
    const notes = filter.conclude();
    if (isGarbled)
      notes.push(
        `Some characters are not valid ${report.encoding} and show as �. If names look wrong, choose the file's encoding.`,
      );
    pass.notes.push(...notes.map((note) => (sources.length > 1 ? `${source.file.name}: ${note}` : note)));
  }
  return pass;
}
