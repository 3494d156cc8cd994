import type { Choice } from "../columns/choices";
import { checkTableSize } from "../limits";
import type { ReadSettings } from "../read-settings";
import type { LeftOutRows, Report } from "../report";
import { Collector, type Format } from "./collector";
import { columnOrder } from "./join";
import { PlainRows } from "./plain-rows";
import { RowFilter } from "./row-filter";
import type { TableFile } from "./table-file";
import { streamRows } from "./text";
import { type SummaryLevels, Totals } from "./totals";

export interface PassOptions {
  settings: ReadSettings;
  report: Report;
  /** Whether the rows are to be predicted. */
  isTest?: boolean;
  /** The place of a column whose cells to keep as they are written. */
  verbatim?: number;
  /** Called with the share of the files read so far. */
  onProgress?: (share: number) => void;
}

/** Distinct texts to hold across all columns, which bounds the memory that free text takes. */
const LEVEL_BUDGET = 300_000;

export function collectorsFor(
  formats: Format[],
  capacity: number,
  choices: Choice[],
  settings: ReadSettings,
): Collector[] {
  const spellings = (list: string[] = []): Set<string> =>
    new Set(list.map((text) => text.trim().toLowerCase()));
  const shared = {
    capacity,
    maxLevels: Math.floor(LEVEL_BUDGET / formats.length),
    isStrict: settings.decimal !== undefined,
    isLegacy: settings.legacyRules ?? false,
    keep: spellings(settings.keep),
  };
  return formats.map(
    (format, column) => new Collector(format, { ...shared, missing: spellings(choices[column].missing) }),
  );
}

interface Plan extends PassOptions {
  sources: TableFile[];
  choices: Choice[];
  summaryLevels: SummaryLevels;
}

interface Pass {
  collectors: Collector[];
  rowCount: number;
  emptyRows: number;
  totalRows: number;
  fileStarts: number[];
  verbatim: string[];
  notes: string[];
  leftOut: LeftOutRows[];
  /** Whether rows of data were left out as totals. */
  isOverturned: boolean;
}

/** Reads every row of the files once, in the given formats. */
export async function readAll(formats: Format[], plan: Plan): Promise<Pass> {
  const { sources, choices, summaryLevels, settings, report, onProgress, verbatim = -1 } = plan;
  const expectedRows = sources.reduce((sum, source) => sum + source.expectedRows, 0);
  const totalBytes = sources.reduce((sum, source) => sum + source.file.size, 0);
  checkTableSize(expectedRows, formats.length);
  const orders = sources.map((source) => columnOrder(sources[0], source));
  const collectors = collectorsFor(formats, Math.ceil(expectedRows * 1.05), choices, settings);
  const pass: Pass = {
    collectors,
    rowCount: 0,
    emptyRows: 0,
    totalRows: 0,
    fileStarts: [],
    verbatim: [],
    notes: [],
    leftOut: [],
    isOverturned: false,
  };
  let earlierBytes = 0;
  for (const [index, source] of sources.entries()) {
    const order = orders[index];
    let rows: string[][] = [];
    const collect = (): void => {
      pass.rowCount += rows.length;
      checkTableSize(pass.rowCount, formats.length);
      for (const [column, collector] of collectors.entries()) collector.add(rows, order[column]);
      if (verbatim >= 0) for (const row of rows) pass.verbatim.push(row[order[verbatim]]?.trim() ?? "");
      rows = [];
    };
    const totals = new Totals(
      source,
      source.names.map((_, column) => collectors[order.indexOf(column)]),
      summaryLevels,
      plan.isTest,
    );
    const filter = new RowFilter(source, (row) => totals.isSummary(row, collect), {
      keepsTotals: settings.keepTotals,
      isTest: plan.isTest,
    });
    pass.fileStarts.push(pass.rowCount);
    const marks = Int32Array.from(
      source.names,
      (_, column) => formats[order.indexOf(column)]?.decimal.charCodeAt(0) ?? -1,
    );
    const plain = new PlainRows(source.separator.charCodeAt(0), marks);
    const takePlain = (lines: string): number => {
      if (verbatim >= 0 || order.includes(-1) || !filter.isSettled || !plain.read(lines)) return 0;
      filter.passOver(lines, plain.count);
      pass.rowCount += plain.count;
      for (const [column, collector] of collectors.entries()) collector.addPlain(plain, order[column]);
      return plain.count;
    };
    const takeRows = (batch: string[][], bytesRead: number): void => {
      for (const row of batch) if (filter.accepts(row)) rows.push(row);
      collect();
      onProgress?.((earlierBytes + bytesRead) / totalBytes);
    };
    const isGarbled = await streamRows(source.file, report.encoding, source, takeRows, takePlain);
    earlierBytes += source.file.size;
    pass.emptyRows += filter.emptyRows;
    pass.totalRows += filter.totalRows;
    if (totals.isOverturned()) pass.isOverturned = true;
    const notes = filter.conclude();
    pass.leftOut.push(...filter.leftOut);
    if (isGarbled)
      notes.push(
        `Some characters are not valid ${report.encoding} and show as �. If names look wrong, choose the file's encoding.`,
      );
    pass.notes.push(...notes.map((note) => (sources.length > 1 ? `${source.file.name}: ${note}` : note)));
  }
  return pass;
}
