import { countsRows } from "../columns/roles";
import type { ReadSettings } from "../read-settings";
import { type Field, labelFields, type Sheet } from "../sheet/sheet";
import { allPresent, best, extent } from "../statistics";
import type { Timeline } from "../time/timeline";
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

/** A row per time and measurement, and perhaps per station, with one column of values. */
export function findLong(sheet: Sheet, timeline: Timeline, settings: ReadSettings): Stacking | undefined {
  const { instants } = timeline;
  const isChosen = settings.layout === "long";
  if (!isChosen && !timesAreShared(instants)) return undefined;
  const rows = earliestRows(instants);
  const numbers = sheet.fields.filter(
    (field) =>
      field.kind === "number" && !timeline.fields.includes(field) && varies(field) && !countsRows(field),
  );
  const keys = keyFields(sheet, timeline.fields, rows);
  const labels = isChosen ? labelFields(sheet) : keys.filter(({ kind }) => kind === "text");
  // Coordinates and codes vary too, but only along with a label.
  const values = numbers.filter((field) => !labels.some((label) => determines(label.values, field.values)));
  const value = best(values.length > 0 || !isChosen ? values : numbers, (field) =>
    combinations([field.values], rows),
  );
  if (!value || (!isChosen && values.filter((field) => !keys.includes(field) || field === value).length > 1))
    return undefined;

  const isKey = (...fields: Field[]): boolean =>
    identifies([instants, ...fields.map((field) => field.values)], [value.values], rows);
  const stack = (measurement: Field, station?: Field): Stacking => ({
    measurement,
    station,
    readings: [value],
    firstHour: 0,
  });
  const ranked = labels
    .map((label) => ({ label, share: explainedShare(label, value.values) }))
    .sort((a, b) => b.share - a.share)
    .map(({ label }) => label);
  const fitsAll = (...used: Field[]): boolean =>
    isChosen || values.every((field) => field === value || used.includes(field));

  const sole = ranked.find((label) => isKey(label));
  if (sole) {
    // The names are stations if they have coordinates, if their readings are alike, or if the user says so.
    const hasPlaces = numbers.some(
      (field) => !values.includes(field) && !allPresent(field.values, Number.isInteger),
    );
    const areAlike = rows.length >= AMPLE_ROWS && explainedShare(sole, value.values) < ALIKE_SHARE;
    const areStations =
      hasPlaces || areAlike || (settings.station !== undefined && sole.levels.includes(settings.station));
    return isChosen || (!areStations && fitsAll()) ? stack(sole) : undefined;
  }
  for (const measurement of ranked.slice(0, 2)) {
    const station = keys.find(
      (key) => key !== value && key !== measurement && fitsAll(key) && isKey(measurement, key),
    );
    if (station) return stack(measurement, station);
  }
  return isChosen && ranked.length > 0 ? stack(ranked[0]) : undefined;
}

function varies({ values }: Field): boolean {
  const [least, greatest] = extent(values);
  return least < greatest;
}
