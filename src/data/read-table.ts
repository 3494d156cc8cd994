import { formatInstant } from "./cells/dates";
import { clean } from "./columns/clean";
import { toColumn } from "./columns/roles";
import { findSuspects } from "./columns/suspects";
import { findColumn, type Table } from "./dataset";
import { InputError } from "./input-error";
import { arrange } from "./layouts/arrange";
import { chooseStation } from "./layouts/stations";
import { PREVIEW_ROWS } from "./report";
import { type ScanOptions, scan } from "./sheet/scan";
import { type Field, labelOf } from "./sheet/sheet";
import type { TableFile } from "./sheet/table-file";
import { dropTotals } from "./sheet/totals";
import { stripUnit } from "./sheet/units";
import { isPresent } from "./statistics";
import { toClock } from "./time/clock";
import { findTimeline } from "./time/timeline";
import { quoted, quotedNames } from "./wording";

/** Reads files with the same columns as one table, and fills in the report. */
export async function readTable(sources: TableFile[], options: ScanOptions): Promise<Table> {
  const { settings, report } = options;
  const fileNames = quotedNames(sources.map(({ file }) => file.name));
  report.separator = sources[0].separator;
  report.headerRow = sources[0].header + 1;
  if (sources.length > 1) report.notes.push(`Joined ${fileNames}.`);

  const read = await scan(sources, options);
  const scanned = dropTotals(
    {
      ...read,
      fields: read.fields.map((field) => stripUnit(field, read.rowCount, settings.decimal, report)),
    },
    report,
  );
  report.sourceColumns = scanned.fields.map(({ name }) => name);
  const timeline = findTimeline(scanned, settings, report);
  const sheet = chooseStation(arrange({ ...scanned, timeline }, settings, report), settings.station, report);
  if (!sheet.fields.some(({ kind, values }) => kind === "number" && values.some(isPresent))) {
    throw new InputError(
      `There is no column of numbers in ${fileNames}, so there is nothing to predict. If there should be, check the separator, the decimal mark and the encoding.`,
    );
  }
  clean(
    sheet.fields.filter((field) => !sheet.timeline?.fields.includes(field)),
    settings,
    report,
  );

  const columns = sheet.fields.map((field) => toColumn(field, sheet));
  for (const { column } of settings.ranges ?? []) {
    if (!findColumn(columns, column))
      report.notes.push(`There is no column ${quoted(column)}, so its range has no effect.`);
  }
  report.suspects = findSuspects(columns);
  report.firstRows = Array.from({ length: Math.min(PREVIEW_ROWS, sheet.rowCount) }, (_, row) =>
    sheet.fields.map((field) => display(field, row)),
  );
  return { rowCount: sheet.rowCount, columns, clock: sheet.timeline && toClock(sheet.timeline, report) };
}

function display(field: Field, row: number): string {
  const value = field.values[row];
  if (!isPresent(value)) return "";
  if (field.dates) return formatInstant(value + field.dates.offset, field.dates.hasYear);
  if (field.kind !== "timeOfDay") return labelOf(field, value);
  return formatInstant(value, true).slice(11) || (value === 0 ? "00:00" : "24:00");
}
