import { range } from "d3-array";
import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { counted } from "../../math/format";
import { dot } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import type { Problem } from "../../problem/problem";
import { highEnd, lowEnd } from "./band";
import type { Penalty } from "./fit-horizon";
import { fitHorizons, type HorizonScore } from "./horizons";
import { type Start, startOf, toFileUnits } from "./start";

export interface OutlookStep extends Partial<HorizonScore> {
  step: number;
  /** The instant or, in a series without times, the row's number. */
  place: number;
  value: number;
  low: number;
  high: number;
}

export interface Outlook extends Pick<Start, "past" | "notes"> {
  steps: OutlookStep[];
}

/** The steps after the data's end, each from the least-squares fit at its own horizon. */
export function* outlookOf(dataset: Dataset, given: Problem, penalty: Penalty, count: number): Work<Outlook> {
  const { forecast, positive, classes } = given.settings;
  if (!forecast) throw new InputError("An outlook needs a forecast: set “forecast” in the problem.");
  if (classes || (positive !== null && typeof positive !== "object"))
    throw new InputError("An outlook is of a quantity, not of yes or no or which one.");
  // An input that is constant at the problem's own horizon may vary at another.
  const inputs = given.inputs.map((input) => ({ ...input, factor: input.factor || 1 }));
  const settings = { ...given.settings, positive: null };
  const problem = { ...given, settings, inputs, pipeline: { ...given.pipeline, inputs } };

  const start = yield* asPart(startOf(dataset, problem, count), 0, 0.05);
  const horizons = yield* asPart(
    fitHorizons(dataset, problem, penalty, range(1, count + start.stale + 1)),
    0.05,
    1,
  );
  if (horizons.length === 0)
    throw new InputError(
      "An outlook needs more training examples than weights, to learn its band. Choose fewer features or fewer lags.",
    );
  const turnBack = toFileUnits(settings);
  const steps = horizons.slice(0, count).map(({ weights, trial }, k): OutlookStep => {
    const value = dot(weights, start.inputs);
    // A reading that was carried forward is older than it looks, so the outcome is as uncertain as a later step's.
    const { band } = horizons[Math.min(k + start.stale, horizons.length - 1)];
    return {
      step: k + 1,
      place: start.places[k],
      value: turnBack(Math.max(value, band.floor)),
      low: turnBack(lowEnd(band, value)),
      high: turnBack(highEnd(band, value)),
      ...trial,
    };
  });
  const notes = [...start.notes];
  if (steps.some(({ value }, k) => value === 0 && dot(horizons[k].weights, start.inputs) < 0))
    notes.push("The fit falls below 0, which the data never does, so the outlook stops there.");
  if (steps.length < count)
    notes.push(`The data is too short to look more than ${counted(steps.length, "step")} ahead.`);
  return { past: start.past, steps, notes };
}
