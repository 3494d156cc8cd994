import { bisectRight } from "d3-array";
import type { Column } from "../../data/dataset";
import type { Series } from "../../data/series";
import { isPresent } from "../../data/statistics";
import { stepFrom } from "../../data/time/later-times";
import { localTime } from "../../data/time/zone";
import { indicesWhere } from "../../math/vector";
import { isOfTime, type TimeColumn } from "../building/calendar";
import type { Filling } from "../building/fill-notes";
import { carryForward, MAX_CARRY, readingsAt } from "../building/readings";
import type { Stretch, Used } from "../building/stretch";

/** Windows that must exist whatever the data lacks, laid end to end. A step that no row has is a step of holes. */
export interface ForcedWindows extends Filling {
  lasts: Int32Array;
  /** One position for each distinct time. */
  steps: Int32Array;
  /** How many of those times no row has. */
  absent: number;
  /** Marks the windows that end before the first reading, and so hold one from their future. */
  early: Uint8Array;
  /** Where the readings that fill holes come from, for the notes. */
  carriedFrom: string;
}

/** What a forecast cannot do without: the target's own past if that is a feature, or else any of the file's columns. */
export const leadingColumns = ({ target, sources }: Used): Column[] => {
  const measured = sources.filter((source) => !isOfTime(source));
  return measured.includes(target) ? [target] : measured.length > 0 ? measured : sources;
};

export const hasReading = (columns: Column[], row: number): boolean =>
  columns.some(({ values }) => isPresent(values[row]));

/**
 * The windows that end at the ticks `ends`. A hole takes the last reading: however old that is in a leading column, and
 * otherwise only if it is recent. Before a leading column's first reading, that one stands in.
 */
export function forceWindows(
  stretch: Omit<Stretch, "rows">,
  series: Series,
  ends: Float64Array,
  lags: number,
): ForcedWindows {
  const { dataset, sources } = stretch;
  const { clock } = dataset.table;
  const { rows, ticks } = series;
  const { wanted, lasts } = layOut(ends, lags);
  const nearest = wanted.map((tick) => (Number.isNaN(tick) ? -1 : bisectRight(ticks, tick) - 1));

  function read(source: Column, reach: number): Float64Array {
    const { values } = readingsAt(source, series);
    const lastRead = carryForward(
      values.map((value, at) => (isPresent(value) ? at : NaN)),
      ticks,
      Infinity,
    );
    const first = reach === Infinity ? values.findIndex(isPresent) : -1;
    return wanted.map((tick, k) => {
      const at = tick < ticks[first] ? first : lastRead[nearest[k]];
      return tick - ticks[at] <= reach ? values[at] : NaN;
    });
  }

  /** The calendar is known even at a time that no row has. */
  function reckon(source: TimeColumn): Float64Array {
    return wanted.map((tick, k) => {
      if (!clock) return NaN;
      const at = Math.max(0, nearest[k]);
      const local = localTime(clock.instants[rows[at]], clock.zone);
      return source.at(stepFrom(local, Math.round(tick - ticks[at]), clock.step));
    });
  }

  const leading = dataset.legacyRules ? [] : leadingColumns(stretch);
  const readAll = (reachOf: (source: Column) => number): Column[] =>
    sources.map((source) => ({
      ...source,
      values: isOfTime(source) ? reckon(source) : read(source, reachOf(source)),
    }));
  const original = readAll(() => 0);
  const readings = readAll((source) => (leading.includes(source) ? Infinity : MAX_CARRY));
  const met = new Set<number>();
  const steps = indicesWhere(wanted.length, (k) => !met.has(wanted[k]) && met.add(wanted[k]));
  const absent = steps.reduce((count, k) => count + Number(ticks[nearest[k]] !== wanted[k]), 0);
  const start = Math.max(
    ...leading.map(({ values }) => ticks[rows.findIndex((row) => isPresent(values[row]))] ?? -Infinity),
  );
  const early = Uint8Array.from(ends, (end) => Number(end < start));
  const carriedFrom = `the last reading${wanted.some((tick) => tick < start) ? ", or else the first" : ""}`;
  return { original, readings, lasts, steps, absent, early, carriedFrom };
}

/** The tick at each position. A window shares the steps that it has in common with the one before. */
function layOut(ends: Float64Array, lags: number): { wanted: Float64Array; lasts: Int32Array } {
  const added = ends.map((end, k) => {
    const ahead = end - ends[k - 1];
    return Number.isInteger(ahead) && ahead >= 0 ? Math.min(ahead, lags) : lags;
  });
  const wanted = new Float64Array(added.reduce((sum, count) => sum + count, 0));
  const lasts = new Int32Array(ends.length);
  for (let k = 0, at = 0; k < ends.length; k++) {
    for (let back = added[k] - 1; back >= 0; back--) wanted[at++] = ends[k] - back;
    lasts[k] = at - 1;
  }
  return { wanted, lasts };
}
