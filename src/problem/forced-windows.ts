import { bisectRight } from "d3-array";
import type { Column } from "../data/dataset";
import type { Series } from "../data/series";
import { HOUR } from "../data/time/calendar";
import { indicesWhere } from "../math/vector";
import type { Filling } from "./fill-notes";
import { MAX_CARRY, readingsAt } from "./readings";
import type { Stretch } from "./stretch";

/** Windows that must exist whatever the data lacks, laid end to end. A step that no row has is a step of holes. */
export interface ForcedWindows extends Filling {
  lasts: Int32Array;
  /** One position for each distinct time. */
  steps: Int32Array;
  /** How many of those times no row has. */
  absent: number;
}

/** The windows that end at the ticks `ends`. A hole takes the last reading if that is recent, and never a later one. */
export function forceWindows(
  { dataset, sources }: Omit<Stretch, "rows">,
  series: Series,
  ends: Float64Array,
  lags: number,
): ForcedWindows {
  const { ticks } = series;
  const { wanted, lasts } = layOut(ends, lags);
  const nearest = wanted.map((tick) => (Number.isNaN(tick) ? -1 : bisectRight(ticks, tick) - 1));

  function read({ values }: Column, reach: number): Float64Array {
    return wanted.map((tick, k) => {
      let at = nearest[k];
      while (tick - ticks[at] <= reach && Number.isNaN(values[at])) at--;
      return tick - ticks[at] <= reach ? values[at] : NaN;
    });
  }

  /** The hour of a time is known even where no row has that time. */
  function hours({ values }: Column): Float64Array {
    const perStep = (dataset.table.clock?.step.size ?? HOUR) / HOUR;
    return wanted.map((tick, k) => {
      const at = Math.max(0, nearest[k]);
      return (((values[at] + Math.round(tick - ticks[at]) * perStep) % 24) + 24) % 24;
    });
  }

  const [original, readings] = [0, MAX_CARRY].map((reach) =>
    sources.map((source) => {
      const column = readingsAt(source, series);
      return {
        ...source,
        values: dataset.table.columns.includes(source) ? read(column, reach) : hours(column),
      };
    }),
  );
  const met = new Set<number>();
  const steps = indicesWhere(wanted.length, (k) => !met.has(wanted[k]) && met.add(wanted[k]));
  const absent = steps.reduce((count, k) => count + Number(ticks[nearest[k]] !== wanted[k]), 0);
  return { original, readings, lasts, steps, absent };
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
