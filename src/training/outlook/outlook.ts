import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { withoutPeriods } from "../../data/periods";
import { toSeries } from "../../data/series";
import { isPresent } from "../../data/statistics";
import { quoted } from "../../data/wording";
import { counted } from "../../math/format";
import { dot, pick } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import { describeSpan } from "../../problem/describe";
import { sourcesOf } from "../../problem/features";
import { fillNotes } from "../../problem/fill-notes";
import { forceWindows } from "../../problem/forced-windows";
import { applyPipeline } from "../../problem/pipeline";
import type { Forecast, Problem } from "../../problem/problem";
import { MAX_CARRY } from "../../problem/readings";
import { stretchOf, type Used } from "../../problem/stretch";
import { targetColumn } from "../../problem/target";
import type { ObjectiveSettings } from "../objectives/objective";
import { highEnd, lowEnd } from "./band";
import { fitHorizons, type Trial } from "./horizons";
import { stepsAfter } from "./later-times";

export interface OutlookStep extends Partial<Trial> {
  step: number;
  /** The instant or, in a series without times, the row's number. */
  place: number;
  value: number;
  low: number;
  high: number;
}

export interface Outlook {
  /** The readings of the target that lead up to it. The last is at the place where the outlook starts. */
  past: { places: Float64Array; values: Float64Array };
  steps: OutlookStep[];
  notes: string[];
}

const PAST_PER_STEP = 3;
const FEWEST_PAST = 24;

/** The steps after the data's end, each from the least-squares fit at its own horizon. */
export function* outlookOf(
  whole: Dataset,
  given: Problem,
  objective: ObjectiveSettings,
  count: number,
): Work<Outlook> {
  const { forecast, positive } = given.settings;
  if (!forecast) throw new InputError("An outlook needs a forecast: set “forecast” in the problem.");
  if (positive !== null && typeof positive !== "object")
    throw new InputError("An outlook is of a quantity, not of yes or no.");
  const dataset = withoutPeriods(whole, given.settings.leaveOut);
  // An input that is constant at the problem's own horizon may vary at another.
  const inputs = given.inputs.map((input) => ({ ...input, factor: input.factor || 1 }));
  const settings = { ...given.settings, positive: null };
  const problem = { ...given, settings, inputs, pipeline: { ...given.pipeline, inputs } };
  const used = {
    target: targetColumn(dataset.table, problem.settings),
    sources: sourcesOf(dataset.table, problem.settings),
  };

  const start = yield* asPart(startOf(dataset, problem, forecast, used, count), 0, 0.05);
  const horizons = yield* asPart(
    fitHorizons(dataset, problem, forecast, used, objective, count + start.stale),
    0.05,
    1,
  );
  if (horizons.length === 0)
    throw new InputError(
      "An outlook needs more training examples than weights, to learn its band. Choose fewer features or fewer lags.",
    );
  const steps = horizons.slice(0, count).map(({ weights, trial }, k): OutlookStep => {
    const value = dot(weights, start.inputs);
    // A reading that was carried forward is older than it looks, so the outcome is as uncertain as a later step's.
    const { band } = horizons[Math.min(k + start.stale, horizons.length - 1)];
    return {
      step: k + 1,
      place: start.places[k],
      value,
      low: lowEnd(band, value),
      high: highEnd(band, value),
      ...trial,
    };
  });
  const notes = [...start.notes];
  if (steps.length < count)
    notes.push(`The data is too short to look more than ${counted(steps.length, "step")} ahead.`);
  return { past: start.past, steps, notes };
}

interface Start extends Omit<Outlook, "steps"> {
  /** The last window, as the model takes it. */
  inputs: Float64Array;
  /** How many steps old the newest reading in it is. */
  stale: number;
  /** Of the steps to come. */
  places: number[];
}

function* startOf(
  dataset: Dataset,
  { sets, pipeline }: Problem,
  forecast: Forecast,
  used: Used,
  count: number,
): Work<Start> {
  const answered = sets.test?.y.some(isPresent) ? dataset.testTable : undefined;
  const stretch = stretchOf(dataset, used, dataset.table, [dataset.validation ?? [], answered ?? []].flat());
  const { clock } = stretch.dataset.table;
  const series = toSeries(stretch.dataset, forecast.acrossGaps);
  const { rows, ticks } = series;

  // Too long after the last reading, a forecast would rest on medians. It is better to start from that reading.
  const isOwnFeature = stretch.sources.includes(stretch.target);
  const leading = isOwnFeature ? [stretch.target] : stretch.sources;
  const newest = rows.findLastIndex((row) => leading.some(({ values }) => isPresent(values[row])));
  const age = Math.round(ticks[rows.length - 1] - ticks[newest]);
  const last = age > MAX_CARRY ? newest : rows.length - 1;
  const notes: string[] = [];
  if (last < rows.length - 1) {
    const lacking = isOwnFeature ? quoted(stretch.target.name) : "any feature";
    notes.push(
      `The data ends with ${describeSpan(clock?.step ?? null, age)} without ${lacking}, so the outlook starts from the last reading.`,
    );
  }
  if (dataset.table.skipped?.at(-1) && stretch.rows[rows[last]] >= 0)
    notes.push("The data’s end is left out, so the outlook starts before it.");
  const window = forceWindows(stretch, series, Float64Array.of(ticks[last]), forecast.lags);
  notes.push(...fillNotes(pipeline, window, window.steps, "the last window"));

  const from = Math.max(0, last + 1 - Math.max(FEWEST_PAST, PAST_PER_STEP * count));
  const shown = rows.subarray(from, last + 1).filter((_, k) => ticks[last] - ticks[from + k] <= last - from);
  const places = clock ? pick(clock.instants, shown) : Float64Array.from(shown, (row) => row + 1);
  return {
    inputs: (yield* applyPipeline(pipeline, window.readings, window.lasts)).data,
    stale: age > MAX_CARRY ? 0 : age,
    places: stepsAfter(places, count, clock),
    past: { places, values: pick(stretch.target.values, shown) },
    notes,
  };
}
