import type { Dataset } from "../data/dataset";
import { decimalDoubt } from "../data/report";
import { isPresent } from "../data/statistics";
import { mean, pick } from "../math/vector";
import { asPart, type Work } from "../math/work";
import { fillNotes } from "./fill-notes";
import { applyPipeline, fitPipeline } from "./pipeline";
import { planProblem } from "./plan";
import type { Examples, Problem, ProblemSettings } from "./problem";
import { carryForward, readingsAt } from "./readings";
import { keptExamples } from "./split";
import { answersOf, labelsOf } from "./target";
import { testExamples } from "./test-windows";
import { spanOf, usedSteps } from "./windows";

export function* buildProblem(dataset: Dataset, settings: ProblemSettings): Work<Problem> {
  const { target, sources, outline, windows, split } = planProblem(dataset, settings);
  const { rows, ticks } = windows;
  const lastsOf = (chosen: Int32Array): Int32Array => chosen.map((k) => windows.lasts[k]);
  const targetsOf = (chosen: Int32Array): Int32Array => chosen.map((k) => windows.targets[k]);
  const readings = sources.map((source) => readingsAt(source, windows, settings.missing));
  const pipeline = yield* asPart(fitPipeline(outline, readings, lastsOf(split.train), settings), 0, 0.4);

  const answers = answersOf(readingsAt(target, windows), settings.positive);
  const labels = labelsOf(target, settings.positive);
  const average = mean(pick(answers, targetsOf(split.train)));
  const usual = labels ? Math.round(average) : average;
  const guesses = ticks ? carryForward(answers.slice(), ticks, Infinity) : new Float64Array(rows.length);
  // Where there is no earlier reading, as in all of a table, the naive guess is the usual answer.
  const firstKnown = ticks ? guesses.findIndex(isPresent) : rows.length;
  guesses.fill(usual, 0, firstKnown);
  function* examplesAt(chosen: Int32Array): Work<Examples> {
    const [lasts, targets] = [lastsOf(chosen), targetsOf(chosen)];
    return {
      x: yield* applyPipeline(pipeline, readings, lasts),
      y: pick(answers, targets),
      naive: pick(guesses, lasts),
      rows: targets.map((at) => rows[at]),
      lasts,
    };
  }

  const sets: Problem["sets"] = { train: yield* asPart(examplesAt(split.train), 0.4, 0.9) };
  if (split.validation.length > 0) sets.validation = yield* asPart(examplesAt(split.validation), 0.9, 1);
  const test = yield* asPart(testExamples(dataset, settings, pipeline, { column: target, usual }), 1, 1);
  if (test.examples) sets.test = test.examples;

  const notes: string[] = [];
  if (settings.missing === "fill") {
    const original = sources.map((source) => readingsAt(source, windows));
    const steps = usedSteps(lastsOf(keptExamples(split)), spanOf(settings.forecast).lags);
    const where = sets.validation ? "the training and validation examples" : "the training examples";
    notes.push(...fillNotes(pipeline, { original, readings }, steps, where));
  }
  notes.push(...test.notes);
  // Only stored work gets this far with a doubt: a release that had none made it, and it must still open.
  const doubt = decimalDoubt(dataset.report);
  if (doubt) notes.push(doubt);
  return { settings, labels, pipeline, inputs: pipeline.inputs, sets, leftOut: windows.leftOut, notes };
}
