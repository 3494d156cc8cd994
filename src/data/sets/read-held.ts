import { counted } from "../../math/format";
import { withDeclared } from "../columns/choices";
import { cleanLike } from "../columns/clean";
import { columnLike, isIdName } from "../columns/roles";
import type { Clock, TestTable } from "../dataset";
import { InputError } from "../input-error";
import { arrange, type TimedSheet } from "../layouts/arrange";
import { chooseStation } from "../layouts/stations";
import type { DateOrder, ReadSettings } from "../read-settings";
import type { Reading } from "../read-table";
import { askFor, describeReading, emptyReport, type Report } from "../report";
import { placesIn } from "../sheet/join";
import { type Scan, type ScanOptions, scan } from "../sheet/scan";
import type { Field } from "../sheet/sheet";
import type { TableFile } from "../sheet/table-file";
import { countWhere, extent, isPresent } from "../statistics";
import { findTimeline } from "../time/timeline";
import { quotedNames } from "../wording";
import { writtenColumns } from "./rows";

interface Options extends ScanOptions {
  training: Reading;
  /** For test files: the columns of the sample submission, if there is one. */
  submitted?: string[];
}

const byName = <Item extends { name: string }>(items: Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.name, item]));

/** Reads validation or test files as the training table was read. Only the report's notes and questions change. */
export async function readHeld(
  given: TableFile[],
  { training, report, submitted, onProgress, ...options }: Options,
): Promise<TestTable> {
  const settings = withDeclared(options.settings, training.source.declared);
  const files = given.map(({ file }) => file.name);
  const sources = given.map((source) => namedLike(source, training.source));
  const [first] = sources;
  const own = { ...emptyReport(report.encoding), separator: first.separator };
  const sharesDialect = first.separator === report.separator;
  const isTest = submitted !== undefined;
  const inSample = placesIn(first.names, submitted ?? []).filter((place) => place >= 0);
  const idColumn = isTest ? findIds(first, training, inSample) : -1;
  const like = { formats: formatsOf(training.scanned), sharesDialect };
  const read = await scan(sources, { settings, report: own, onProgress, like, isTest, verbatim: idColumn });
  // The training file has settled what this one leaves open.
  if (sharesDialect) own.questions = [];

  const sheet = arrangeLike(read, settings, report, own, training.table.clock);
  const models = training.fields;
  const places = placesIn(
    sheet.fields.map(({ name }) => name),
    models.map(({ name }) => name),
  );
  const matched = places.map((place): Field | undefined => sheet.fields[place]);
  const pairs = models.flatMap((model, k): [Field, Field][] =>
    matched[k] && !sheet.timeline?.fields.includes(matched[k]) ? [[matched[k], model]] : [],
  );
  cleanLike(pairs, settings, own);

  if (isTest && idColumn < 0 && read.emptyRows > 0)
    own.notes.push(
      `Left out ${counted(read.emptyRows, "row")} of empty cells, so later predictions do not line up with the file’s rows. Add a column of ids to match them by.`,
    );

  const label = quotedNames(files);
  report.notes.push(...describeReading(own).map((note) => `${label}: ${note}`));
  askFor(report, label, own);
  const { rowCount, timeline } = sheet;
  const { columns, clock } = training.table;
  const isPlain = isTest && own.layout === "table" && rowCount === read.rowCount;
  const time = report.timeColumns.length === 1 ? placesIn(first.names, report.timeColumns) : [];
  const kept = isPlain ? [...new Set([...inSample, ...time])].filter((place) => place >= 0) : [];
  const names = kept.map((place) => first.names[place]);
  const cells = await writtenColumns(sources, names, report.encoding);
  return {
    files,
    rowCount,
    columns: columns.map((column, k) => columnLike(column, matched[k], rowCount)),
    absent: columns.filter((_, k) => !matched[k]).map(({ name }) => name),
    clock: clock &&
      timeline && {
        instants: timeline.instants,
        step: clock.step,
        zone: timeline.zone,
        hasYear: timeline.hasYear,
      },
    ids: isPlain && idColumn >= 0 ? { column: given[0].names[idColumn], values: read.verbatim } : null,
    written: names.flatMap((column, k) => (cells[k].length === rowCount ? { column, values: cells[k] } : [])),
  };
}

/** Numbers with a unit were scanned as text, which holds only so many different values. Now they are known to be numbers. */
function formatsOf({ formats, fields }: Scan): Scan["formats"] {
  const known = new Map(formats);
  for (const { name, unit } of fields)
    if (unit) known.set(name, { kind: "number", decimal: unit.decimal, unit: unit.text });
  return known;
}

/** The file with the training file's names for the columns that they share, so that settings find them. */
function namedLike(source: TableFile, model: TableFile): TableFile {
  const places = placesIn(model.names, source.names);
  if (places.every((place) => place < 0)) {
    const [name, other] = [source, model].map(({ file }) => quotedNames([file.name]));
    throw new InputError(
      `${name} has none of the columns of ${other}, such as ${quotedNames(model.names.slice(0, 3))}. Columns are matched by name, so give it the same header.`,
    );
  }
  return {
    ...source,
    names: places.map((place, column) => model.names[place] ?? source.names[column]),
    aliases: places.map((place) => model.aliases[place] ?? []),
  };
}

/** The place of the column that tells a test file's rows apart, or -1. */
function findIds({ names, sample }: TableFile, { table, source }: Reading, inSample: number[]): number {
  const known = byName(table.columns);
  const isUnique = (column: number): boolean =>
    new Set(sample.map((row) => row[column] || undefined).filter(Boolean)).size === sample.length;
  const isId = (name: string, column: number): boolean =>
    (known.get(name)?.role === "identifier" ||
      (isIdName(name) && (!source.names.includes(name) || known.get(name)?.role === "text"))) &&
    isUnique(column);
  // The sample's other column is the target, which the test file may have too.
  const keys = inSample.filter((column) => column !== inSample.at(-1) || inSample.length === 1);
  return (
    inSample.find((column) => isId(names[column], column)) ??
    (keys.length === 1 ? keys[0] : names.findIndex(isId))
  );
}

/** Finds the times, the layout and the station that the training table has. */
function arrangeLike(
  sheet: Scan,
  settings: ReadSettings,
  training: Report,
  report: Report,
  clock: Clock | null,
): TimedSheet {
  const { timeColumns, layout, dateOrder } = training;
  const fields = byName(sheet.fields);
  const time = timeColumns.every((name) => fields.get(name)?.values.some(isPresent)) ? timeColumns : [];
  const followed = {
    ...settings,
    time,
    layout,
    dateOrder:
      settings.dateOrder ?? orderFor(fields.get(time[0]), dateOrder, settings.legacyRules ? null : clock),
  };
  // What there is to say of these decisions has been said of the training table.
  const quiet = { ...report, notes: [] };
  const arranged = arrange({ ...sheet, timeline: findTimeline(sheet, followed, quiet) }, followed, quiet);
  report.layout = layout;
  return training.stations?.chosen ? chooseStation(arranged, settings.station, quiet) : arranged;
}

/** The order that makes dates of more cells; or else the training table's; or else the one that stays nearer its end. */
function orderFor(
  field: Field | undefined,
  usual: DateOrder | null,
  clock: Clock | null,
): DateOrder | undefined {
  if (!field?.dates?.monthFirst) return usual ?? undefined;
  const lead = countWhere(field.values, isPresent) - countWhere(field.dates.monthFirst, isPresent);
  if (lead !== 0) return lead > 0 ? "day-first" : "month-first";
  if (usual || !clock) return usual ?? undefined;
  const [, end] = extent(clock.instants);
  const reach = (instants: Float64Array): number =>
    Math.max(...extent(instants).map((each) => Math.abs(each - end)));
  return reach(field.values) <= reach(field.dates.monthFirst) ? "day-first" : "month-first";
}
