import { countsRows } from "../columns/roles";
import type { ReadSettings } from "../read-settings";
import { type Field, labelFields, type Sheet } from "../sheet/sheet";
import { allPresent, best, extent } from "../statistics";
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
  const value = best(free, (field) => combinations([field.values], rows));
  // One more free column may be a station's number. Any other would be lost in long form.
  const spare = isChosen ? [] : free.filter((field) => field !== value);
  if (!value || spare.length > 1) return undefined;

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
