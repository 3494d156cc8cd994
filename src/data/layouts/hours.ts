import { MAX_LEVELS } from "../limits";
import type { ReadSettings } from "../read-settings";
import { type Report, reportMissing } from "../report";
import { hourRunStart } from "../sheet/numeric-names";
import { type Field, labelFields, labelOf, type Sheet } from "../sheet/sheet";
import { allPresent, best, isPresent, tally } from "../statistics";
import { isDaily, type Timeline } from "../time/candidates";
import { distinctCount } from "../time/step";
import type { Stacking } from "./arrange";
import { determines, explainedShare } from "./keys";

const HOURS = 24;
/** Stations of one measurement explain less of its variation than this. */
const STATION_SHARE = 0.3;

/** More different values than this beside the hours are a second measurement, not flags. */
const MOST_FLAGS = 10;

/** The 24 fields that are named for the hours, which stand side by side or each before its flag. */
function namedHours(
  fields: Field[],
  mayHaveFlags: boolean,
): { readings: Field[]; flags: Field[] } | undefined {
  const runIn = (some: Field[]): Field[] | undefined => {
    const start = hourRunStart(
      some.map(({ name }) => name),
      HOURS,
    );
    return start < 0 ? undefined : some.slice(start, start + HOURS);
  };
  const plain = runIn(fields);
  if (plain || !mayHaveFlags) return plain && { readings: plain, flags: [] };
  const readings = runIn(fields.filter((_, k) => k % 2 === 0)) ?? runIn(fields.filter((_, k) => k % 2 === 1));
  const flags = readings?.map((reading) => fields[fields.indexOf(reading) + 1]) ?? [];
  const areFlags = flags.every((flag) => flag && new Set(flag.values).size <= MOST_FLAGS);
  return readings && areFlags ? { readings, flags } : undefined;
}

/** The commonest flag marks a valid reading. One with any other is missing, unless `keep` has that flag. Works in place. */
function blankFlagged(readings: Field[], flags: Field[], { keep = [] }: ReadSettings, report: Report): void {
  const flagAt = (hour: number, row: number): string => {
    const code = flags[hour].values[row];
    return isPresent(code) ? `a number flagged ${labelOf(flags[hour], code)}` : "a number with no flag";
  };
  const counts = new Map<string, number>();
  for (const hour of flags.keys()) {
    for (const [row, value] of readings[hour].values.entries())
      if (isPresent(value)) tally(counts, flagAt(hour, row));
  }
  const valid = [best([...counts], ([, count]) => count)?.[0], ...keep];
  for (const hour of flags.keys()) {
    const { values } = readings[hour];
    for (const row of values.keys()) if (!valid.includes(flagAt(hour, row))) values[row] = Number.NaN;
  }
  for (const [flag, count] of counts) if (!valid.includes(flag)) reportMissing(report, [], flag, count, true);
}

/** A row per day, and perhaps per station and measurement, with a column per hour. */
export function findHours(
  sheet: Sheet,
  timeline: Timeline,
  settings: ReadSettings,
  report: Report,
): Stacking | undefined {
  const all = sheet.fields.filter((field) => !timeline.fields.includes(field));
  if (all.length < HOURS || !isDaily(timeline)) return undefined;
  const named = namedHours(all, !settings.legacyRules);
  const { readings = all.filter(({ kind }) => kind === "number"), flags = [] } = named ?? {};
  if (readings.length !== HOURS || readings.some(({ kind }) => kind !== "number")) return undefined;
  const fields = all.filter((field) => !flags.includes(field));
  const labels = labelFields(sheet).filter((field) => fields.includes(field));
  if (!named && !settings.layout) {
    const daysRepeat = distinctCount(timeline.instants) * 2 <= sheet.rowCount;
    if (readings[0].isNamed || labels.length === 0 || !daysRepeat) return undefined;
  }
  blankFlagged(readings, flags, settings, report);
  const codes = named
    ? fields.slice(0, fields.indexOf(readings[0])).filter(({ kind }) => kind === "number")
    : [];
  const measurement =
    findMeasurement(labels, readings[HOURS / 2].values) ??
    (settings.legacyRules ? undefined : codedMeasurement(codes)) ??
    soleMeasurement(sheet.rowCount);
  const station = [...labels, ...codes].find(
    ({ values }) => allPresent(values, Number.isInteger) && !determines(measurement.values, values),
  );
  const firstHour = named && /^\D*0?1(?!\d)/.test(readings[0].name) ? 1 : 0;
  return { measurement, station, readings, firstHour };
}

/** Of two codes that vary apart, the station's comes first and the measurement's stands nearer the hours. */
function codedMeasurement(codes: Field[]): Field | undefined {
  const varying = codes.filter(
    ({ values }) => allPresent(values, Number.isInteger) && new Set(values).size > 1,
  );
  const last = varying.at(-1);
  if (!last || varying.every(({ values }) => determines(last.values, values))) return undefined;
  const numbers = [...new Set(last.values)].filter(isPresent);
  if (numbers.length > MAX_LEVELS) return undefined;
  const values = last.values.map((value) => (isPresent(value) ? numbers.indexOf(value) : value));
  return { ...last, kind: "text", values, levels: numbers.map((number) => `${last.name} ${number}`) };
}

function findMeasurement(labels: Field[], readings: Float64Array): Field | undefined {
  const varying = labels.filter(({ levels }) => levels.length > 1);
  const likeliest = best(varying, (label) => explainedShare(label, readings));
  const last = labels.at(-1);
  // With one measurement, its name is the constant label next to the hours.
  const namesStations =
    likeliest && last?.levels.length === 1 && explainedShare(likeliest, readings) < STATION_SHARE;
  return namesStations ? last : (likeliest ?? last);
}

const soleMeasurement = (rowCount: number): Field => ({
  name: "measurement",
  isNamed: false,
  kind: "text",
  values: new Float64Array(rowCount),
  levels: ["value"],
});
