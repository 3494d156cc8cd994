import { counted } from "../../math/format";
import { InputError } from "../input-error";
import type { ReadSettings } from "../read-settings";
import type { Report } from "../report";
import type { Field, Sheet } from "../sheet/sheet";
import { uniqueNames } from "../sheet/table-file";
import { countWhere } from "../statistics";
import { HOUR } from "../time/calendar";
import type { Timeline } from "../time/candidates";
import { quoted } from "../wording";
import { findHours } from "./hours";
import { findLong } from "./long";
import { pivot } from "./pivot";

/** A sheet with a column per measurement. */
export interface TimedSheet extends Sheet {
  timeline: Timeline | null;
}

/** A layout in which each row holds readings of one measurement. */
export interface Stacking {
  measurement: Field;
  station: Field | undefined;
  readings: Field[];
  /** Hours from a row's time to its first reading; further readings follow hourly. */
  firstHour: number;
  /** The time of each row, if these are not the rows of the sheet. */
  instants?: Float64Array;
}

const NEEDS = {
  hours: "A column per hour needs a date column and 24 columns of numbers",
  long: "Long form needs a time column, a column of measurements' names and a column of numbers",
};

/** Recognises the layout, and brings the sheet to a column per measurement. `asked` names the columns that a test file leaves open. */
export function arrange(
  sheet: TimedSheet,
  settings: ReadSettings,
  report: Report,
  asked: string[] = [],
): TimedSheet {
  const { timeline } = sheet;
  for (const [layout, find] of [
    ["hours", findHours],
    ["long", findLong],
  ] as const) {
    if (settings.layout && settings.layout !== layout) continue;
    const stacking = timeline && find(sheet, timeline, settings, report);
    // Each test row then asks for one value, as when shops' sales are to be predicted.
    const isAsked = layout === "long" && !settings.layout && asked.includes(stacking?.readings[0].name ?? "");
    if (stacking && !isAsked) {
      report.layout = layout;
      if (layout === "long") {
        report.notes.push(
          `Each name in column ${quoted(stacking.measurement.name)} became a column of its own. If they are stations, choose the plain table layout.`,
        );
      }
      const lost = countWhere(timeline.instants, (instant, row) =>
        Number.isNaN(instant + stacking.measurement.values[row]),
      );
      if (lost > 0)
        report.notes.push(`Left out ${counted(lost, "row")} with no time or no measurement's name.`);
      return unstack(stacking, { ...timeline, instants: stacking.instants ?? timeline.instants });
    }
    if (settings.layout)
      throw new InputError(`${NEEDS[layout]}, which this file does not have. Choose another layout.`);
  }
  return sheet;
}

function unstack({ measurement, station, readings, firstHour }: Stacking, timeline: Timeline): TimedSheet {
  const keys = station ? [station.values, timeline.instants] : [timeline.instants];
  const { blockRows, fields: measurements } = pivot(keys, measurement, readings);
  const rowCount = blockRows.length * readings.length;
  const spread = (values: Float64Array): Float64Array =>
    new Float64Array(rowCount).map((_, row) => values[blockRows[Math.floor(row / readings.length)]]);
  const instants = spread(timeline.instants).map(
    (start, row) => start + (firstHour + (row % readings.length)) * HOUR,
  );
  const { zone, hasYear } = timeline;
  const time: Field = {
    name: "time",
    isNamed: true,
    kind: "date",
    values: instants,
    levels: [],
    dates: { zone, hasYear },
  };
  const labels = station ? [time, { ...station, values: spread(station.values) }] : [time];
  // The measurements keep their names if one of them is called "time".
  const names = uniqueNames([...measurements, ...labels].map(({ name }) => name));
  for (const [index, label] of labels.entries()) label.name = names[measurements.length + index];
  return {
    rowCount,
    fields: [...labels, ...measurements],
    timeline: { instants, fields: [time], zone, hasYear },
  };
}
