import type { ReadSettings } from "../read-settings";
import { hourRunStart } from "../sheet/numeric-names";
import { type Field, labelFields, type Sheet } from "../sheet/sheet";
import { allPresent, best } from "../statistics";
import { isDaily, type Timeline } from "../time/candidates";
import { distinctCount } from "../time/step";
import type { Stacking } from "./arrange";
import { determines, explainedShare } from "./keys";

const HOURS = 24;
/** Stations of one measurement explain less of its variation than this. */
const STATION_SHARE = 0.3;

/** A row per day, and perhaps per station and measurement, with a column per hour. */
export function findHours(sheet: Sheet, timeline: Timeline, settings: ReadSettings): Stacking | undefined {
  const fields = sheet.fields.filter((field) => !timeline.fields.includes(field));
  if (fields.length < HOURS || !isDaily(timeline)) return undefined;
  const named = hourRunStart(
    fields.map(({ name }) => name),
    HOURS,
  );
  const readings =
    named < 0 ? fields.filter(({ kind }) => kind === "number") : fields.slice(named, named + HOURS);
  if (readings.length !== HOURS || readings.some(({ kind }) => kind !== "number")) return undefined;
  const labels = labelFields(sheet).filter((field) => fields.includes(field));
  if (named < 0 && !settings.layout) {
    const daysRepeat = distinctCount(timeline.instants) * 2 <= sheet.rowCount;
    if (readings[0].isNamed || labels.length === 0 || !daysRepeat) return undefined;
  }
  const measurement = findMeasurement(labels, readings[HOURS / 2].values) ?? soleMeasurement(sheet.rowCount);
  const codes = fields.filter((field) => field.kind === "number" && fields.indexOf(field) < named);
  const station = [...labels, ...codes].find(
    ({ values }) => allPresent(values, Number.isInteger) && !determines(measurement.values, values),
  );
  const firstHour = named >= 0 && /^\D*0?1(?!\d)/.test(readings[0].name) ? 1 : 0;
  return { measurement, station, readings, firstHour };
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
