import { countsRows, isIdName } from "../columns/roles";
import { checkTableSize } from "../limits";
import type { ReadSettings } from "../read-settings";
import { type Field, labelFields, numberField, type Sheet } from "../sheet/sheet";
import { allPresent, best, countWhere, extent } from "../statistics";
import type { Timeline } from "../time/candidates";
import type { Stacking } from "./arrange";
import {
  combinations,
  determines,
  earliestRows,
  explainedShare,
  identifies,
  keyFields,
  timesAreShared,
} from "./keys";

/** Different measurements explain more of the variation than this, given ample rows to judge by. */
const ALIKE_SHARE = 0.03;
const AMPLE_ROWS = 50;

function varies({ values }: Field): boolean {
  const [least, greatest] = extent(values);
  return least < greatest;
}

const POLLUTANT = /^(?:pm ?2[._]?5|pm ?10|[ns]o2|o3|co|aqi)$/i;

const namesPollutants = (levels: string[]): boolean =>
  countWhere(levels, (level) => POLLUTANT.test(level)) > 1;

const ANY_VALUE =
  /val(?:ue|eur|or|$)|wert|reading|meas|result|conc|obs|level|mean|data|[值値]|값|^\w\d?$|^column \d/i;
const ANY_MEASUREMENT =
  /param|variab|meas|metric|indicat|pollut|element|compon|series|sensor|signal|channel|unit|einheit|[单單単]位/i;

/** Whether the values may be of several measurements. A column named for one, as `sales` is, holds it for several shops. */
const mayMixMeasurements = (value: Field, labels: Field[]): boolean =>
  ANY_VALUE.test(value.name) ||
  labels.some(({ name, levels }) => ANY_MEASUREMENT.test(name) || namesPollutants(levels));

/** Rows that name pollutants have a column for each station. Those columns go one below the other. */
function stackStations(measurement: Field, stations: Field[], instants: Float64Array): Stacking {
  const rowCount = instants.length;
  checkTableSize(rowCount * stations.length, 4);
  const stacked = (valueAt: (row: number, station: number) => number): Float64Array =>
    new Float64Array(rowCount * stations.length).map((_, at) =>
      valueAt(at % rowCount, Math.floor(at / rowCount)),
    );
  const levels = stations.map(({ name }) => name);
  return {
    measurement: { ...measurement, values: stacked((row) => measurement.values[row]) },
    station: {
      ...numberField(
        "station",
        stacked((_, station) => station),
      ),
      kind: "text",
      levels,
    },
    readings: [
      numberField(
        "value",
        stacked((row, station) => stations[station].values[row]),
      ),
    ],
    firstHour: 0,
    instants: stacked((row) => instants[row]),
  };
}

/** A row per time and measurement, and perhaps per station, with one column of values. */
export function findLong(sheet: Sheet, timeline: Timeline, settings: ReadSettings): Stacking | undefined {
  const { instants } = timeline;
  const isChosen = settings.layout === "long";
  if (!isChosen && !timesAreShared(instants)) return undefined;
  const rows = earliestRows(instants);
  const keys = keyFields(sheet, timeline.fields, rows);
  const labels = isChosen ? labelFields(sheet) : keys.filter(({ kind }) => kind === "text");
  const numbers = sheet.fields.filter(
    (field) =>
      field.kind === "number" && !timeline.fields.includes(field) && varies(field) && !countsRows(field),
  );
  // Coordinates and codes vary too, but only along with a label.
  const attributes = numbers.filter((field) =>
    labels.some((label) => determines(label.values, field.values)),
  );
  const free = numbers.filter((field) => !attributes.includes(field));
  const pollutants = labels.find(({ levels }) => namesPollutants(levels));
  const hasStationColumns =
    pollutants &&
    free.length > 1 &&
    identifies(
      [instants, pollutants.values],
      free.slice(0, 2).map(({ values }) => values),
      rows,
    );
  if (hasStationColumns && !settings.legacyRules) return stackStations(pollutants, free, instants);
  const readings = free.filter(({ name }) => settings.legacyRules || !isIdName(name));
  const value = best(readings, (field) => combinations([field.values], rows));
  // One more free column may be a station's number. Any other would be lost in long form.
  const spare = isChosen ? [] : free.filter((field) => field !== value);
  if (!value || spare.length > 1) return undefined;
  if (!isChosen && !settings.legacyRules && !mayMixMeasurements(value, labels)) return undefined;

  const ranked = labels
    .map((label) => ({ label, share: explainedShare(label, value.values) }))
    .sort((a, b) => b.share - a.share);
  const isKey = (...fields: Field[]): boolean =>
    identifies([instants, ...fields.map((field) => field.values)], [value.values], rows);
  const stack = (measurement: Field, station?: Field): Stacking => ({
    measurement,
    station,
    readings: [value],
    firstHour: 0,
  });

  const sole = ranked.find(({ label }) => isKey(label));
  if (sole) {
    const haveCoordinates = attributes.some(({ values }) => !allPresent(values, Number.isInteger));
    const readAlike = rows.length >= AMPLE_ROWS && sole.share < ALIKE_SHARE;
    const areStations = haveCoordinates || readAlike || sole.label.levels.includes(settings.station ?? "");
    return isChosen || (!areStations && spare.length === 0) ? stack(sole.label) : undefined;
  }
  const stations = keys.filter((key) => key !== value && spare.every((field) => field === key));
  for (const { label } of ranked.slice(0, 2)) {
    const station = stations.find((key) => key !== label && isKey(label, key));
    if (station) return stack(label, station);
  }
  return isChosen && ranked.length > 0 ? stack(ranked[0].label) : undefined;
}
