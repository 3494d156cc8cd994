import { counted } from "../../math/format";
import { indicesWhere, pick } from "../../math/vector";
import { nameKey } from "../dataset";
import { InputError } from "../input-error";
import { ask, type Report } from "../report";
import { type Field, labelFields, labelOf } from "../sheet/sheet";
import { best, isPresent } from "../statistics";
import { quoted, quotedNames } from "../wording";
import type { TimedSheet } from "./arrange";
import { combinations, earliestRows, identifies, keyFields, timesAreShared } from "./keys";

/** The field with the fewest values that tells apart the rows which share a time. */
function findStationField(sheet: TimedSheet): Field | undefined {
  const { timeline, fields } = sheet;
  if (!timeline || !timesAreShared(timeline.instants)) return undefined;
  const rows = earliestRows(timeline.instants);
  const readings = fields
    .filter(({ kind }) => kind === "number")
    .slice(0, 20)
    .map(({ values }) => values);
  if (identifies([timeline.instants], readings, rows)) return undefined;
  const times = combinations([timeline.instants], rows);
  const candidates = keyFields(sheet, timeline.fields, rows).filter(
    // A station reports at many of the times, which a reading that happens to be a whole number does not.
    ({ kind, values }) =>
      combinations([values], rows) * times <= (kind === "text" ? 10 : 2) * rows.length &&
      identifies([timeline.instants, values], readings, rows),
  );
  return best(candidates, ({ kind, values }) => (kind === "text" ? 0.5 : 0) - combinations([values], rows));
}

/** Keeps the rows of the chosen station, or asks for one if several share their times. */
export function chooseStation(sheet: TimedSheet, wanted: string | undefined, report: Report): TimedSheet {
  const isWanted = (name: string): boolean => wanted !== undefined && nameKey(name) === nameKey(wanted);
  const field = findStationField(sheet) ?? labelFields(sheet).find(({ levels }) => levels.some(isWanted));
  if (!field) {
    if (wanted !== undefined)
      report.notes.push(
        `No stations share times in this file, so the choice of ${quoted(wanted)} has no effect.`,
      );
    return sheet;
  }
  const codes = [...new Set(field.values)].filter(isPresent);
  const names = codes.map((code) => labelOf(field, code));
  const index = names.findIndex(isWanted);
  report.stations = { column: field.name, names, chosen: names[index] ?? null };
  if (wanted === undefined) {
    ask(
      report,
      "station",
      `${counted(names.length, "station")} in column ${quoted(field.name)} share their times: ${quotedNames(names)}. Choose one station to forecast.`,
    );
    return sheet;
  }
  if (index < 0)
    throw new InputError(
      `There is no station ${quoted(wanted)}. Column ${quoted(field.name)} has ${quotedNames(names)}.`,
    );
  return keepRows(sheet, (row) => field.values[row] === codes[index]);
}

/** Narrows the fields in place, as the timeline knows its own by identity. */
function keepRows({ rowCount, fields, timeline }: TimedSheet, test: (row: number) => boolean): TimedSheet {
  const rows = indicesWhere(rowCount, test);
  for (const field of fields) field.values = pick(field.values, rows);
  return {
    rowCount: rows.length,
    fields,
    timeline: timeline && { ...timeline, instants: pick(timeline.instants, rows) },
  };
}
