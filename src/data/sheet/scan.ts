import { YEAR_THEN_NAME } from "../cells/dates";
import { areNumberedLabels } from "../cells/months";
import { choicesFor } from "../columns/choices";
import { reportMissing } from "../report";
import { quoted } from "../wording";
import type { Collector, Format } from "./collector";
import { provenMark, reportDecimal } from "./decimals";
import { formatsFrom, isOverturned, mixesLabels } from "./formats";
import { collectorsFor, type PassOptions, readAll } from "./pass";
import type { Sheet } from "./sheet";
import { settlePercentages } from "./signs";
import type { TableFile } from "./table-file";
import { SHEET_TYPE } from "./text";
import { noteFalseTotals } from "./totals";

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

export interface ScanOptions extends PassOptions {
  /** So many leading columns are labels, whatever they look like. */
  labelColumns?: number;
  /** The formats of a training file, and whether it has the same separator and so, if in doubt, the same decimal mark. */
  like?: { formats: Scan["formats"]; sharesDialect: boolean };
}

/** Reads files with the same columns as one sheet, and again if later rows overturn what the first suggest. */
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
      const isShortened = known.isShortened || format.isShortened;
      return { ...known, isShortened, decimal: isOpen ? known.decimal : format.decimal };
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
  report.leftOut.push(...pass.leftOut);
  report.totalRows = totalRows;
  const numeric = collectors.flatMap(({ marks, format: { kind, decimal } }, column) =>
    kind === "number" && choices[column].type !== "unused" ? [{ ...named[column], marks, decimal }] : [],
  );
  reportDecimal(numeric, settings.decimal, report);
  // A workbook stores its percentages as fractions.
  const percent = settings.percent ?? (first.file.type === SHEET_TYPE ? "fractions" : undefined);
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
    const field = { ...named[column], isNamed, ...collector.finish() };
    if (collector.percentRows && choices[column].type !== "unused")
      settlePercentages(field, collector.percentRows, percent, report);
    return [field];
  });
  // Another file may write in words what this one writes as 1 and 0.
  const used = new Map(
    collectors.map((collector, column) => {
      const { format } = collector;
      return [
        named[column].name,
        { ...format, readsAnswers: format.kind === "number" && collector.isBinary },
      ];
    }),
  );
  return { rowCount, fields, fileStarts, emptyRows, formats: used, verbatim };
}
