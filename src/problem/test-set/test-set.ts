import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { countWhere, isPresent } from "../../data/statistics";
import { counted, formatCount, sentences } from "../../math/format";
import { indices } from "../../math/vector";
import type { Work } from "../../math/work";
import { type Filling, farOutsideNotes, fillNotes, noteOnExample } from "../building/fill-notes";
import { checkTestLogarithms } from "../building/logarithms";
import { applyPipeline } from "../building/pipeline";
import type { Plan } from "../building/plan";
import type { Used } from "../building/stretch";
import { spanOf } from "../building/windows";
import { seenInTest, seenNote } from "../held-out/seen-rows";
import { type Examples, MAX_CELLS, type Pipeline, type ProblemSettings, type TestReport } from "../problem";
import { readTestRows } from "./test-rows";
import { readTestWindows } from "./test-windows";

/** A test set of either kind, ready for the pipeline. */
export interface TestReadings extends Filling {
  lasts: Int32Array;
  /** The steps in use, each once. */
  steps: Int32Array;
  y: Float64Array;
  /** The last answer before each example; NaN where there is none. */
  latest: Float64Array;
  isOffHorizon?: boolean;
  stepsAhead?: Int32Array;
  /** Marks the examples with no reading before them, which cannot be scored. */
  early?: Uint8Array;
  /** What notes call the examples, and where a filled reading comes from if not from the usual place. */
  where: string;
  carriedFrom?: string;
  notes: string[];
}

/** The test examples, if there are any that suit the problem. Those that do not never stop it from training. */
export function* buildTestSet(
  whole: Dataset,
  settings: ProblemSettings,
  plan: Plan,
  pipeline: Pipeline,
  usual: number,
): Work<{ examples?: Examples; report: TestReport | null }> {
  let test: TestReadings | null;
  try {
    checkTestLogarithms(whole, settings);
    test = readTest(plan.dataset, settings, plan, pipeline);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { report: { obstacle: error.message, notes: [error.message], noteOn: () => "" } };
  }
  if (!test) return { report: null };
  const { original, readings, lasts, steps, y, latest, isOffHorizon, where, carriedFrom } = test;
  const isScored = !whole.scoresSeenRows && y.some(isPresent);
  const seen = isScored ? seenInTest(whole, plan.dataset.table.skipped, settings) : [];
  const unscored = countWhere(y, (answer, k) => isPresent(answer) && seen[k] === 1);
  const scored = y.map((answer, k) => (seen[k] || test.early?.[k] ? NaN : answer));
  const tooEarly = countWhere(y, (answer, k) => isPresent(answer) && !seen[k] && test.early?.[k] === 1);
  const x = yield* applyPipeline(pipeline, readings, lasts);
  const naive = latest.map((value) => (isPresent(value) ? value : usual));
  const { lags } = spanOf(settings.forecast);
  return {
    examples: {
      x,
      y: scored,
      naive,
      rows: indices(y.length),
      lasts,
      isOffHorizon,
      stepsAhead: test.stepsAhead,
    },
    report: {
      obstacle: null,
      notes: [
        ...(unscored > 0 ? [seenNote(unscored, whole.test ? "test window" : "test row")] : []),
        ...(tooEarly > 0 ? [`Did not score ${counted(tooEarly, "test row")} with no earlier reading.`] : []),
        ...farOutsideNotes(pipeline, original, lasts, lags),
        ...fillNotes(pipeline, test, steps, where, carriedFrom),
        ...test.notes,
      ],
      noteOn: (k) =>
        sentences([
          seen[k] === 1 && isPresent(y[k]) && "In the training data, so not scored.",
          noteOnExample(pipeline, original, lasts[k], lags),
        ]),
    },
  };
}

function readTest(
  dataset: Dataset,
  settings: ProblemSettings,
  used: Used,
  pipeline: Pipeline,
): TestReadings | null {
  const { table, test, testTable } = dataset;
  if (test) return readTestWindows(table, test, settings, used.target, pipeline);
  if (!testTable) return null;
  if (testTable.rowCount * pipeline.inputs.length > MAX_CELLS) {
    throw new InputError(
      `${formatCount(testTable.rowCount)} test rows of ${formatCount(pipeline.inputs.length)} features pass the limit of ${MAX_CELLS / 1e6} million cells. Predict for a part of the file at a time.`,
    );
  }
  return readTestRows(dataset, testTable, settings, used);
}
