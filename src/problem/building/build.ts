import type { Column, Dataset } from "../../data/dataset";
import { numberDoubt } from "../../data/report";
import { isPresent } from "../../data/statistics";
import { counted } from "../../math/format";
import { mean, pick } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import { seenNote } from "../held-out/seen-rows";
import { foldsOf, keptExamples } from "../held-out/split";
import { countLabels } from "../model";
import type { Examples, Labels, Pipeline, Problem, ProblemSettings } from "../problem";
import { buildTestSet } from "../test-set/test-set";
import { fillNotes } from "./fill-notes";
import { applyPipeline, fitPipeline } from "./pipeline";
import { planProblem } from "./plan";
import { carryForward, readingsAt } from "./readings";
import type { Used } from "./stretch";
import { answersOf, labelsOf } from "./target";
import { spanOf, usedSteps, type Windows } from "./windows";

export function* buildProblem(dataset: Dataset, settings: ProblemSettings): Work<Problem> {
  const plan = planProblem(dataset, settings);
  const { outline, windows, split, held } = plan;
  const own = exampleCutter(plan, settings, plan.target);
  const pipeline = yield* asPart(
    fitPipeline(outline, own.readings, own.lastsOf(split.train), settings),
    0,
    0.4,
  );
  const labels = labelsOf(plan.target, settings);
  const usual = usualAnswer(own.answersOf(split.train), labels);

  const sets: Problem["sets"] = { train: yield* asPart(own.cut(split.train, pipeline, usual), 0.4, 0.9) };
  const notes = [...plan.notes];
  const { skipped } = windows.leftOut;
  if (skipped > 0)
    notes.push(
      `Left out ${counted(skipped, "row")} in ${counted(settings.leaveOut?.length ?? 0, "period")}, as set.`,
    );
  if (settings.missing === "fill") {
    const where =
      split.validation.length > 0 ? "the training and validation examples" : "the training examples";
    notes.push(...own.notesOn(keptExamples(split), pipeline, where));
  }
  if (held?.seen) notes.unshift(seenNote(held.seen, "validation row"));
  if (held?.chosen.length) {
    const other = exampleCutter(held, settings, plan.target);
    const examples = yield* asPart(other.cut(held.chosen, pipeline, usual), 0.9, 1);
    sets.validation = { ...examples, rows: examples.rows.map((row) => held.rows[row]) };
    notes.push(...other.notesOn(held.chosen, pipeline, "the validation file"));
    if (held.leftOut > 0)
      notes.push(
        `Left out ${counted(held.leftOut, "row")} of the validation file, for want of a value or of earlier readings.`,
      );
  } else if (split.validation.length > 0) {
    sets.validation = yield* asPart(own.cut(split.validation, pipeline, usual), 0.9, 1);
  }
  const test = yield* asPart(buildTestSet(dataset, settings, plan, pipeline, usual), 1, 1);
  if (test.examples) sets.test = test.examples;
  notes.push(...(test.report?.notes ?? []));
  // Only stored work gets this far with a doubt: a release that had none made it, and it must still open.
  const doubt = numberDoubt(dataset.report);
  if (doubt) notes.push(doubt.message);
  const { inputs } = pipeline;
  const folds = (count: number): Int32Array[] =>
    foldsOf(sets.train.rows, count, settings, plan.dataset.table);
  return {
    settings,
    labels,
    pipeline,
    inputs,
    sets,
    folds,
    leftOut: windows.leftOut,
    notes,
    test: test.report,
  };
}

/** The mean, or the commonest label. */
function usualAnswer(answers: Float64Array, labels: Labels | null): number {
  if (!labels) return mean(answers);
  const counts = countLabels(answers, labels.names.length);
  return counts.lastIndexOf(Math.max(...counts));
}

/** Turns any choice of one table's windows into examples. */
function exampleCutter(
  { target, sources, windows }: Used & { windows: Windows },
  settings: ProblemSettings,
  trainingTarget: Column,
) {
  const { missing, forecast } = settings;
  const { rows, ticks } = windows;
  const readings = sources.map((source) => readingsAt(source, windows, missing));
  const answers = answersOf(readingsAt(target, windows), settings, trainingTarget);
  const latest = ticks && carryForward(answers.slice(), ticks, Infinity);
  const lastsOf = (chosen: Int32Array): Int32Array => chosen.map((k) => windows.lasts[k]);
  const targetsOf = (chosen: Int32Array): Int32Array => chosen.map((k) => windows.targets[k]);
  return {
    readings,
    lastsOf,
    answersOf: (chosen: Int32Array): Float64Array => pick(answers, targetsOf(chosen)),
    /** Where there is no earlier reading, as in all of a table, the naive guess is the `usual` answer. */
    *cut(chosen: Int32Array, pipeline: Pipeline, usual: number): Work<Examples> {
      const [lasts, targets] = [lastsOf(chosen), targetsOf(chosen)];
      const naive = latest ? pick(latest, lasts) : new Float64Array(lasts.length);
      const firstKnown = latest ? naive.findIndex(isPresent) : -1;
      return {
        x: yield* applyPipeline(pipeline, readings, lasts),
        y: pick(answers, targets),
        naive: naive.fill(usual, 0, firstKnown < 0 ? naive.length : firstKnown),
        rows: targets.map((at) => rows[at]),
        lasts,
      };
    },
    notesOn(chosen: Int32Array, pipeline: Pipeline, where: string): string[] {
      const original = sources.map((source) => readingsAt(source, windows));
      return fillNotes(
        pipeline,
        { original, readings },
        usedSteps(lastsOf(chosen), spanOf(forecast).lags),
        where,
      );
    },
  };
}
