import type { Column, Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import { decimalDoubt } from "../data/report";
import { counted, formatCount } from "../math/format";
import { indices, mean, pick } from "../math/vector";
import { asPart, type Work } from "../math/work";
import { designMatrix, scaleOf, type Tap } from "./design";
import { type Feature, featuresOf, numericColumn } from "./features";
import {
  type Examples,
  type Input,
  MAX_CELLS,
  MAX_FEATURES,
  type Problem,
  type ProblemSettings,
} from "./problem";
import { splitExamples, validationCount } from "./split";
import { filledReadings, fillingNote, obstacle } from "./test-windows";
import { findWindows, spanOf, type Windows } from "./windows";

interface Slot {
  feature: Feature;
  lag: number;
}

/** A problem before any of its matrices exist. */
export interface Plan {
  target: Column;
  sources: Column[];
  /** The design matrix's columns: oldest step first, and features in the order chosen within a step. */
  slots: Slot[];
  windows: Windows;
}

/** Finds the examples and refuses a problem that is empty or too large, all without allocating it. */
export function planProblem(dataset: Dataset, settings: ProblemSettings): Plan {
  const target = numericColumn(dataset.table, settings.target);
  const features = featuresOf(dataset.table, settings);
  const { lags } = spanOf(settings.forecast);
  const reduce = settings.forecast ? "Choose fewer features or fewer lags" : "Choose fewer features";

  const width = features.reduce((sum, { once }) => sum + (once ? 1 : lags), 0);
  if (width > MAX_FEATURES) {
    throw new InputError(
      `That makes ${formatCount(width)} features; the limit is ${formatCount(MAX_FEATURES)}. ${reduce}.`,
    );
  }
  const sources = [...new Set(features.map(({ source }) => source))];
  const windows = findWindows(dataset, target, sources, settings.forecast);
  const count = windows.targets.length;
  if (count * width > MAX_CELLS) {
    throw new InputError(
      `${formatCount(count)} examples of ${formatCount(width)} features pass the limit of ${MAX_CELLS / 1e6} million cells. ${reduce}, or use fewer rows.`,
    );
  }
  if (validationCount(count, settings.holdout) === count) throw new InputError(whyEmpty(windows, settings));

  const slots = Array.from({ length: lags }, (_, step) => lags - 1 - step).flatMap((lag) =>
    features.filter(({ once }) => !once || lag === 0).map((feature) => ({ feature, lag })),
  );
  return { target, sources, slots, windows };
}

function whyEmpty({ targets, leftOut }: Windows, { forecast }: ProblemSettings): string {
  if (targets.length > 0) {
    return `With ${counted(targets.length, "example")}, none is left for training. Lower the validation share.`;
  }
  if (leftOut.missing > 0) {
    return `Every example has a missing value; “${leftOut.byColumn[0].column}” is missing most often. Leave it out.`;
  }
  const { lags, horizon } = spanOf(forecast);
  return `The data never has ${lags + horizon} consecutive time steps. Use fewer lags or a shorter horizon.`;
}

export function* buildProblem(dataset: Dataset, settings: ProblemSettings): Work<Problem> {
  const { target, sources, slots, windows } = planProblem(dataset, settings);
  const split = splitExamples(windows, settings);
  const { rows } = windows;
  const { forecast, intercept } = settings;
  const taps = tapsOf(slots, ({ values }) => pick(values, rows));
  const trainingLasts = split.train.map((k) => windows.lasts[k]);

  const inputs: Input[] = [];
  for (const [j, { feature, lag }] of slots.entries()) {
    const label = forecast && !feature.once ? `${feature.name} (t−${lag + forecast.horizon})` : feature.name;
    inputs.push({
      feature: feature.name,
      source: feature.source.name,
      lag,
      once: feature.once ?? false,
      label,
      ...scaleOf(taps[j], trainingLasts, settings),
    });
    yield (0.4 * j) / slots.length;
  }

  const answers = pick(target.values, rows);
  const average = mean(
    pick(
      answers,
      split.train.map((k) => windows.targets[k]),
    ),
  );
  const guesses = forecast ? carryForward(answers, average) : answers.map(() => average);
  function* examplesAt(chosen: Int32Array): Work<Examples> {
    const lasts = chosen.map((k) => windows.lasts[k]);
    const targets = chosen.map((k) => windows.targets[k]);
    return {
      x: yield* designMatrix(taps, inputs, lasts, intercept),
      y: pick(answers, targets),
      naive: pick(guesses, lasts),
      rows: targets.map((at) => rows[at]),
      lasts,
    };
  }

  const sets: Problem["sets"] = { train: yield* asPart(examplesAt(split.train), 0.4, 0.9) };
  if (split.validation.length > 0) sets.validation = yield* asPart(examplesAt(split.validation), 0.9, 1);

  const { test } = dataset;
  const unusable = test && obstacle(test, sources, forecast);
  if (test && !unusable) {
    const each = indices(test.ids.length);
    const lasts = each.map((k) => (k + 1) * test.steps - 1);
    const testTaps = tapsOf(slots, (source) => filledReadings(test, source));
    sets.test = {
      x: yield* asPart(designMatrix(testTaps, inputs, lasts, intercept), 1, 1),
      y: test.answers ?? new Float64Array(each.length).fill(NaN),
      naive: pick(filledReadings(test, target), lasts),
      rows: each,
      lasts,
    };
  }
  const note = test && (unusable ?? fillingNote(test, sources, spanOf(forecast).lags));
  // Only stored work gets this far with a doubt: a release that had none made it, and it must still open.
  const notes = [note, decimalDoubt(dataset.report)].flatMap((each) => each ?? []);
  return { settings, inputs, sets, leftOut: windows.leftOut, notes };
}

/** All the lags of a feature share one array of its values. */
function tapsOf(slots: Slot[], readings: (source: Column) => Float64Array): Tap[] {
  const computed = new Map<Feature, Float64Array>();
  return slots.map(({ feature, lag }) => {
    const { source, transform } = feature;
    const values = computed.get(feature) ?? (transform ? readings(source).map(transform) : readings(source));
    computed.set(feature, values);
    return { values, lag };
  });
}

function carryForward(values: Float64Array, initial: number): Float64Array {
  let latest = initial;
  return values.map((value) => {
    if (!Number.isNaN(value)) latest = value;
    return latest;
  });
}
