import { choicesFor, noteStrayChoices, withDeclared } from "./columns/choices";
import { clean } from "./columns/clean";
import { toColumn } from "./columns/roles";
import { findSuspects } from "./columns/suspects";
import type { Column, Table } from "./dataset";
import { InputError } from "./input-error";
import { arrange } from "./layouts/arrange";
import { chooseStation } from "./layouts/stations";
import { noteNearWindows } from "./layouts/test-files";
import { PREVIEW_ROWS } from "./report";
import { givenRole, namedRole } from "./sets/names";
import { placesIn } from "./sheet/join";
import { type Scan, type ScanOptions, scan } from "./sheet/scan";
import { type Field, labelFields, labelOf } from "./sheet/sheet";
import type { TableFile } from "./sheet/table-file";
import { stripUnit } from "./sheet/units";
import { isPresent } from "./statistics";
import { formatInstant } from "./time/calendar";
import { toClock } from "./time/clock";
import { regularity } from "./time/step";
import { findTimeline } from "./time/timeline";
import { localTime } from "./time/zone";
import { quotedNames } from "./wording";

/** A table, and how it came about, which validation and test files follow. */
export interface Reading {
  table: Table;
  source: TableFile;
  scanned: Scan;
  /** One for each of the table's columns. */
  fields: Field[];
}

/** Reads files with the same columns as one table, and fills in the report. */
export async function readTable(
  sources: TableFile[],
  options: ScanOptions,
  test?: TableFile,
): Promise<Reading> {
  const { report } = options;
  const settings = withDeclared(options.settings, sources[0].declared);
  const fileNames = quotedNames(sources.map(({ file }) => file.name));
  report.separator = sources[0].separator;
  report.headerRow = sources[0].header + 1;
  if (!settings.layout) report.notes.push(...noteNearWindows(sources[0]));
  if (sources.length > 1) report.notes.push(`Joined ${fileNames}.`);
  // Parts of one table mostly differ by a number. Other words may name sets in a way that is not known here.
  const isOpen = sources.some(({ file }) => !givenRole(settings, file.name) && !namedRole(file.name));
  if (isOpen && new Set(sources.map(({ file }) => file.name.replace(/\P{L}/gu, ""))).size > 1)
    report.notes.push(
      "Is one of the joined files meant for testing? Then give it that role, or it is trained on.",
    );

  const read = await scan(sources, { ...options, settings });
  const scanned = { ...read, fields: read.fields.map((field) => stripUnit(field, settings, report)) };
  report.sourceColumns = scanned.fields.map(({ name }) => name);
  const timeline = findTimeline(scanned, settings, report);
  const asked = test && !settings.legacyRules ? openIn(test, sources[0].names) : [];
  const sheet = chooseStation(
    arrange({ ...scanned, timeline }, settings, report, asked),
    settings.station,
    report,
  );
  const hasNumbers = sheet.fields.some(({ kind, values }) => kind === "number" && values.some(isPresent));
  const categories = labelFields(sheet).filter(({ levels }) => levels.length * 2 <= sheet.rowCount);
  if (!hasNumbers && categories.length < (sheet.timeline ? 1 : 2)) {
    throw new InputError(
      `There is no column of numbers in ${fileNames}, so there is nothing to predict. If there should be, check the separator, the decimal mark and the encoding.`,
    );
  }
  // In a series, a high code is a sensor's failure.
  const isSeries = sheet.timeline && regularity(sheet.timeline.instants) > 0.5;
  if (!isSeries && !settings.legacyRules) for (const field of sheet.fields) field.mayBeCapped = true;
  clean(
    sheet.fields.filter((field) => !sheet.timeline?.fields.includes(field)),
    settings,
    report,
  );

  const choices = choicesFor(sheet.fields, settings);
  const columns = sheet.fields.map((field, index) => toColumn(field, sheet, choices[index].type, settings));
  for (const column of columns) keepSpellings(column, sources[0]);
  report.unusable = noteUnusable(
    columns.filter((_, index) => !sheet.timeline?.fields.includes(sheet.fields[index])),
  );
  report.notes.push(...noteStrayChoices([...columns, ...scanned.fields], settings));
  report.firstRows = Array.from({ length: Math.min(PREVIEW_ROWS, sheet.rowCount) }, (_, row) =>
    sheet.fields.map((field) => display(field, row)),
  );
  const { rowCount, fields } = sheet;
  const clock = sheet.timeline && toClock(sheet.timeline, report, settings);
  report.suspects = findSuspects(columns, sheet.fields, clock);
  return { table: { rowCount, columns, clock }, source: sources[0], scanned, fields };
}

const MOST_LABELS = 10;

/** Numbers that may be labels go back into a submission as they were written. */
function keepSpellings(column: Column, { names, sample }: TableFile): void {
  const place = names.indexOf(column.name);
  const texts = [...new Set(sample.map((row) => row[place]))].filter((text) =>
    /^[+-]?\d+(?:\.0+)?$/.test(text),
  );
  const isPlain = texts.every((text) => String(Number(text)) === text);
  if (column.role === "measurement" && texts.length <= MOST_LABELS && !isPlain) column.spellings = texts;
}

/** The columns that a test file lacks, or leaves empty. */
function openIn(test: TableFile, names: string[]): string[] {
  const places = placesIn(test.names, names);
  return names.filter((_, k) => !test.sample.some((row) => row[places[k]]));
}

const MOST_REASONS = 20;

function noteUnusable(columns: Column[]): string[] {
  const unusable = columns.filter(({ reason }) => reason);
  const rest = unusable.slice(MOST_REASONS).map(({ name }) => name);
  const reasons = unusable.slice(0, MOST_REASONS).flatMap(({ reason }) => reason ?? []);
  return rest.length > 0 ? [...reasons, `Also not used, for such reasons: ${quotedNames(rest)}.`] : reasons;
}

function display(field: Field, row: number): string {
  const value = field.values[row];
  if (!isPresent(value)) return "";
  if (field.dates) return formatInstant(localTime(value, field.dates.zone), field.dates.hasYear);
  if (field.kind !== "timeOfDay") return labelOf(field, value);
  return formatInstant(value, true).slice(11) || (value === 0 ? "00:00" : "24:00");
}
