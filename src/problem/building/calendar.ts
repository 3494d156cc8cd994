import { range } from "d3-array";
import type { Clock, Column, Step, Table } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { extent, isPresent } from "../../data/statistics";
import { DAY, HOUR, instantText } from "../../data/time/calendar";
import { stepLength } from "../../data/time/step";
import { localTime } from "../../data/time/zone";
import { onceEach } from "../../math/once";
import type { CalendarPart, Derived, PipelineColumn } from "../problem";

/** A feature that is made from the time alone, and so is known for any time to come. */
export type TimeFeature = Exclude<Derived, { column: string }>;

export interface TimeColumn extends Column {
  kind: PipelineColumn["kind"];
  /** Its value at a local time. */
  at(local: number): number;
}

export const isOfTime = (column: Column): column is TimeColumn => "at" in column;

const sinceMidnight = (local: number): number => ((local % DAY) + DAY) % DAY;

/** The parts of the calendar that come round again. Each needs steps shorter than `period`. */
export const CYCLES = {
  hour: {
    period: DAY,
    levels: range(24).map(String),
    at: (local: number) => Math.floor(sinceMidnight(local) / HOUR),
  },
  weekday: {
    period: 7 * DAY,
    levels: "Mon Tue Wed Thu Fri Sat Sun".split(" "),
    at: (local: number) => (new Date(local).getUTCDay() + 6) % 7,
  },
  month: {
    period: 364 * DAY,
    levels: "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" "),
    at: (local: number) => new Date(local).getUTCMonth(),
  },
};

/** Whether times at this step tell anything of that part of the calendar. */
export const suits = (part: CalendarPart, { step, hasYear }: { step: Step; hasYear: boolean }): boolean =>
  part === "trend" || (stepLength(step) < CYCLES[part].period && (hasYear || part !== "weekday"));

/** The part of the time that a feature is made from. */
export const partOf = (feature: TimeFeature): CalendarPart =>
  feature.kind === "hour" ? "hour" : feature.part;

export const describeTimeFeature = (feature: TimeFeature): string =>
  feature.kind === "hour" ? "daily wave" : feature.part;

type Recipe = Omit<TimeColumn, "values">;

function recipeOf(feature: TimeFeature, { instants, zone, hasYear }: Clock): Recipe {
  const number = { role: "time" as const, levels: [] };
  if (feature.kind === "hour")
    return { ...number, name: "hour of day", kind: "hour", at: (local) => (sinceMidnight(local) / DAY) * 24 };
  if (feature.part !== "trend") {
    const { levels, at } = CYCLES[feature.part];
    return { name: `calendar ${feature.part}`, role: "category", kind: "category", levels, at };
  }
  const first = localTime(extent(instants)[0], zone);
  const origin = first - sinceMidnight(first);
  const name = `days since ${instantText(origin).slice(hasYear ? 0 : "yyyy-".length)}`;
  return { ...number, name, kind: "days", at: (local) => (local - origin) / DAY };
}

/** The same feature for the rows of another table. */
export function timeColumnFor({ clock }: Table, recipe: Recipe): TimeColumn {
  if (!clock) throw new InputError(`“${recipe.name}” needs a time for each row, and a file has none.`);
  const { instants, zone } = clock;
  return { ...recipe, values: instants.map((instant) => recipe.at(localTime(instant, zone))) };
}

const columnsOf = onceEach((_: Clock) => new Map<string, TimeColumn>());

export function timeColumn(table: Table, feature: TimeFeature): TimeColumn {
  const { clock } = table;
  const name = describeTimeFeature(feature);
  const part = partOf(feature);
  if (!clock?.instants.some(isPresent) || !suits(part, clock))
    throw new InputError(`The ${name} is a feature only where a column gives ${NEEDS[part]}.`);
  const known = columnsOf(clock);
  const column = known.get(name) ?? timeColumnFor(table, recipeOf(feature, clock));
  known.set(name, column);
  return column;
}

const NEEDS: Record<CalendarPart, string> = {
  trend: "the time",
  hour: "the time of day",
  weekday: "whole dates, less than a week apart",
  month: "dates less than a year apart",
};
