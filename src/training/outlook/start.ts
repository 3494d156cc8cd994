import type { Dataset } from "../../data/dataset";
import { toSeries } from "../../data/series";
import { isPresent } from "../../data/statistics";
import { stepsAfter } from "../../data/time/later-times";
import { quoted } from "../../data/wording";
import { expm1 } from "../../math/exponential";
import { pick } from "../../math/vector";
import type { Work } from "../../math/work";
import { sourcesOf } from "../../problem/building/features";
import { fillNotes } from "../../problem/building/fill-notes";
import { isLogTarget, toWritten } from "../../problem/building/logarithms";
import { applyPipeline } from "../../problem/building/pipeline";
import { MAX_CARRY } from "../../problem/building/readings";
import { stretchOf, type Used } from "../../problem/building/stretch";
import { targetColumn } from "../../problem/building/target";
import { usableData } from "../../problem/building/usable-data";
import { spanOf } from "../../problem/building/windows";
import { describeSpan } from "../../problem/describe";
import type { Problem, ProblemSettings } from "../../problem/problem";
import { forceWindows, hasReading, leadingColumns } from "../../problem/test-set/forced-windows";

/** The data as the problem reads it, and the columns that it uses. */
export function seriesOf(whole: Dataset, settings: ProblemSettings): { dataset: Dataset; used: Used } {
  const { dataset } = usableData(whole, settings);
  const { table } = dataset;
  return { dataset, used: { target: targetColumn(table, settings), sources: sourcesOf(table, settings) } };
}

/** Turns a fit's output back into the file's units. */
export const toFileUnits = (settings: ProblemSettings): ((output: number) => number) =>
  isLogTarget(settings) ? expm1 : (output) => output;

/** Where a series ends. */
export interface Start {
  /** The readings of the target that lead up to it. The last is at the place where the outlook starts. */
  past: { places: Float64Array; values: Float64Array };
  /** The last window, as the model takes it. */
  inputs: Float64Array;
  /** How many steps old the newest reading in it is. */
  stale: number;
  /** Of the steps to come. */
  places: number[];
  notes: string[];
}

const PAST_PER_STEP = 3;
const FEWEST_PAST = 24;

export function* startOf(whole: Dataset, { settings, sets, pipeline }: Problem, count: number): Work<Start> {
  const { dataset, used } = seriesOf(whole, settings);
  const forecast = spanOf(settings.forecast);
  const answered = sets.test?.y.some(isPresent) ? dataset.testTable : undefined;
  const stretch = stretchOf(dataset, used, dataset.table, [dataset.validation ?? [], answered ?? []].flat());
  const { clock } = stretch.dataset.table;
  const series = toSeries(stretch.dataset, forecast.acrossGaps);
  const { rows, ticks } = series;

  // Too long after the last reading, a forecast would rest on medians. It is better to start from that reading.
  const leading = leadingColumns(stretch);
  const newest = rows.findLastIndex((row) => hasReading(leading, row));
  const age = Math.round(ticks[rows.length - 1] - ticks[newest]);
  const last = age > MAX_CARRY ? newest : rows.length - 1;
  const notes: string[] = [];
  if (last < rows.length - 1) {
    const lacking = leading[0] === stretch.target ? quoted(stretch.target.name) : "any feature";
    notes.push(
      `The data ends with ${describeSpan(clock?.step ?? null, age)} without ${lacking}, so the outlook starts from the last reading.`,
    );
  }
  if (dataset.table.skipped?.at(-1) && stretch.rows[rows[last]] >= 0)
    notes.push("The data’s end is left out, so the outlook starts before it.");
  const window = forceWindows(stretch, series, Float64Array.of(ticks[last]), forecast.lags);
  notes.push(...fillNotes(pipeline, window, window.steps, "the last window", window.carriedFrom));

  const from = Math.max(0, last + 1 - Math.max(FEWEST_PAST, PAST_PER_STEP * count));
  const shown = rows.subarray(from, last + 1).filter((_, k) => ticks[last] - ticks[from + k] <= last - from);
  const places = clock ? pick(clock.instants, shown) : Float64Array.from(shown, (row) => row + 1);
  return {
    inputs: (yield* applyPipeline(pipeline, window.readings, window.lasts)).data,
    stale: age > MAX_CARRY ? 0 : age,
    places: stepsAfter(places, count, clock),
    past: {
      places,
      values: pick(stretch.target.values, shown).map((value) => toWritten(stretch.target, value)),
    },
    notes,
  };
}
