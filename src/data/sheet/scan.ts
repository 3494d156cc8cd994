import { YEAR_THEN_NAME } from "../cells/dates";
import { areNumberedLabels } from "../cells/months";
import { type Choice, choicesFor } from "../columns/choices";
import { checkTableSize } from "../limits";
import type { ReadSettings } from "../read-settings";
import { type Report, reportMissing } from "../report";
import { quoted } from "../wording";
import { Collector, type Format } from "./collector";
import { provenMark, reportDecimal } from "./decimals";
import { formatsFrom, isOverturned, mixesLabels } from "./formats";
import { columnOrder } from "./join";
import { RowFilter } from "./row-filter";
import type { Sheet } from "./sheet";
import type { TableFile } from "./table-file";
import { streamRows } from "./text";
import { noteFalseTotals, type SummaryLevels, Totals } from "./totals";

export interface Scan extends Sheet {
  /** The row at which each file begins. */
  fileStarts: number[];
  /** How many rows of empty cells were skipped among the others. */
  emptyRows: number;
  /** How each column was read, by name. */
  formats: Map<string, Format>;
  /** The cells of the column that the option of this name asks for. */
  verbatim: string[];
}

export interface ScanOptions {
  settings: ReadSettings;
  report: Report;
  /** So many leading columns are labels, whatever they look like. */
  labelColumns?: number;
  /** The formats of a training file, and whether it has the same separator and so, if in doubt, the same decimal mark. */
  like?: { formats: Scan["formats"]; sharesDialect: boolean };
  /** Whether the rows are to be predicted. */
  isTest?: boolean;
  /** The place of a column whose cells to keep as they are written. */
  verbatim?: number;
  /** Called with the share of the files read so far. */
  onProgress?: (share: number) => void;
}

/** Distinct texts to hold across all columns, which bounds the memory that free text takes. */
const LEVEL_BUDGET = 300_000;

/** Reads files with the same columns as one sheet. */
export async function scan(sources: TableFile[], options: ScanOptions): Promise<Scan> {
  const { settings, report, labelColumns = 0, like } = options;
  const [first] = sources;
  const named = first.names.map((name, column) => ({ name, aliases: first.aliases[column] }));
  // The table's columns are not those of a test file.
  const choices = choicesFor(named, labelColumns > 0 ? { missing: settings.missing } : settings);
  const isLabel = (column: number, { kind }: Format): boolean => {
    if (column < labelColumns) return true;
    const cells = kind === "date" ? first.sample.map((row) => row[column]).filter(Boolean) : [];
    return areNumberedLabels(cells) || (settings.legacyTypes === true && YEAR_THEN_NAME.test(cells[0] ?? ""));
  };
  const decide = (collectors: Collector[]): Format[] =>
    formatsFrom(collectors, choices, settings, first.separator).map((format, column) => {
      const known = like?.formats.get(named[column].name);
      if (!like || !known) return isLabel(column, format) ? { ...format, kind: "text" } : format;
      const isOpen = like.sharesDialect && !provenMark([collectors[column].marks]);
      return isOpen ? known : { ...format, kind: known.kind };
    });

  const trial = collectorsFor(
    first.names.map(() => ({ kind: "number", decimal: "." })),
    first.sample.length,
    choices,
    settings,
  );
  for (const [column, collector] of trial.entries()) collector.add(first.sample, column);

  const plan = { ...options, sources, choices, summaryLevels: new Map<string, string | null>() };
  let pass = await readAll(decide(trial), plan);
  const formats = decide(pass.collectors);
  if (
    pass.isOverturned ||
    pass.collectors.some((collector, column) => isOverturned(collector, formats[column]))
  ) {
    pass.collectors.length = 0;
    pass = await readAll(formats, plan);
  }

  const { collectors, rowCount, fileStarts, notes, emptyRows, totalRows, verbatim } = pass;
  report.notes.push(...notes, ...noteFalseTotals(plan.summaryLevels));
  report.totalRows = totalRows;
  const numeric = collectors.flatMap(({ marks, format: { kind, decimal } }, column) =>
    kind === "number" && choices[column].type !== "unused" ? [{ ...named[column], marks, decimal }] : [],
  );
  reportDecimal(numeric, settings.decimal, report);
  const fields = collectors.flatMap((collector, column) => {
    const { name } = named[column];
    const isNamed = first.labels[column] !== "";
    if (!isNamed && collector.missing.get("") === rowCount) return [];
    const isText = collector.format.kind === "text";
    for (const [spelling, count] of collector.missing)
      reportMissing(report, [name], spelling, count, isText && spelling !== "");
    if (isText && !like && !choices[column].type && column >= labelColumns && mixesLabels(collector)) {
      const [word] = collector.words;
      report.notes.push(
        `Column ${quoted(name)} mixes numbers with text such as ${quoted(word)}, so it was read as text. If it is a quantity, set it to number.`,
      );
    }
    return [{ ...named[column], isNamed, ...collector.finish() }];
  });
  const used = new Map(collectors.map(({ format }, column) => [named[column].name, format]));
  return { rowCount, fields, fileStarts, emptyRows, formats: used, verbatim };
}

function collectorsFor(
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
    keep: spellings(settings.keep),
  };
  return formats.map(
    (format, column) => new Collector(format, { ...shared, missing: spellings(choices[column].missing) }),
  );
}

interface Plan extends ScanOptions {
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
  /** Whether rows of data were left out as totals. */
  isOverturned: boolean;
}

async function readAll(formats: Format[], plan: Plan): Promise<Pass> {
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
    );
    const filter = new RowFilter(source, (row) => totals.isSummary(row, collect), {
      keepsTotals: settings.keepTotals,
      isTest: plan.isTest,
    });
    pass.fileStarts.push(pass.rowCount);
    const isGarbled = await streamRows(source.file, report.encoding, source, (batch, bytesRead) => {
      for (const row of batch) if (filter.accepts(row)) rows.push(row);
      collect();
      onProgress?.((earlierBytes + bytesRead) / totalBytes);
    });
    earlierBytes += source.file.size;
    pass.emptyRows += filter.emptyRows;
    pass.totalRows += filter.totalRows;
    if (totals.isOverturned()) pass.isOverturned = true;
    const notes = filter.conclude();
    if (isGarbled)
      notes.push(
        `Some characters are not valid ${report.encoding} and show as �. If names look wrong, choose the file's encoding.`,
      );
    pass.notes.push(...notes.map((note) => (sources.length > 1 ? `${source.file.name}: ${note}` : note)));
  }
  return pass;
}
