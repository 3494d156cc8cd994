import { type Column, type Dataset, findColumn } from "../data/dataset";
import { InputError } from "../data/input-error";
import { planProblem } from "../problem/building/plan";
import { isSeries, usualSplit } from "../problem/held-out/split";
import { usualQuestion, usualYesOrNo } from "../problem/labels";
import { DEFAULT_HOLDOUT, HOW_MUCH, type ProblemSettings, type Question } from "../problem/problem";
import { proposeForecast } from "../problem/proposing/propose";
import { proposeFeatures } from "../problem/proposing/propose-features";
import { proposeTarget, type TargetGuess } from "../problem/proposing/propose-target";
import { suitedToFuture } from "../training/outlook/propose-future";
import type { GivenProblem } from "./problem-schema";

export const guessTarget = (dataset: Dataset, { features, positive }: GivenProblem): TargetGuess =>
  proposeTarget(dataset, features, typeof positive !== "object");

const TREND = { kind: "calendar", part: "trend" } as const;

/** With fewer examples, a validation score is a matter of luck, and training misses every one. */
const FEWEST_TO_SPLIT = 10;

function usualHoldout(dataset: Dataset, problem: Omit<ProblemSettings, "holdout">): number {
  try {
    const { windows } = planProblem(dataset, { ...problem, holdout: 0, trainingSize: null });
    return windows.targets.length < FEWEST_TO_SPLIT ? 0 : DEFAULT_HOLDOUT;
  } catch (error) {
    // Whoever builds the problem reports its fault.
    if (error instanceof InputError) return DEFAULT_HOLDOUT;
    throw error;
  }
}

function questionFor(column: Column | undefined, { positive, classes }: GivenProblem): Question {
  if (classes && (positive ?? null) !== null)
    throw new InputError("“classes” asks which one, and “positive” asks yes or no. Give only one of them.");
  if (classes || positive !== undefined) return { positive: positive ?? null, classes: classes ?? false };
  return !column ? HOW_MUCH : classes === false ? usualYesOrNo(column) : usualQuestion(column);
}

/** Proposes whatever is not given, and spells column names as the file does. */
export function proposeProblem(dataset: Dataset, given: GivenProblem): ProblemSettings {
  const asInFile = (name: string): string => findColumn(dataset.table.columns, name)?.name ?? name;
  const target = asInFile(given.target ?? guessTarget(dataset, given).target);
  const column = findColumn(dataset.table.columns, target);
  const question = questionFor(column, given);
  const isImplied = given.target === undefined && target === dataset.impliedTarget;
  const forecast =
    given.forecast === undefined
      ? proposeForecast(dataset, target, given.features, isImplied)
      : given.forecast;
  const missing = given.missing ?? (given.features || forecast ? "drop" : "fill");
  const features = given.features?.map(asInFile) ?? proposeFeatures(dataset, target, forecast, missing);
  const { clock } = dataset.table;
  const split = given.split ?? usualSplit(dataset.table);
  // Figures at odd dates, with nothing beside them, can only follow a trend.
  const hasOnlyDates =
    !forecast && !given.features && features.length + given.derived.length === 0 && clock && !isSeries(clock);
  const derived = hasOnlyDates ? [TREND] : given.derived;
  const log = given.log.map(asInFile);
  const problem = { ...given, target, ...question, forecast, features, derived, missing, split, log };
  const proposed = { ...problem, holdout: given.holdout ?? usualHoldout(dataset, problem) };
  return given.features || given.forecast ? proposed : suitedToFuture(dataset, proposed);
}

/** The same problem, with its target taken as a quantity unless it asks something else. */
const asQuantity = (given: GivenProblem): GivenProblem => ({
  ...given,
  positive: given.positive ?? null,
});

/**
 * What settings mean: the proposal, except that a forecast of a named target takes every measurement, and that
 * naming a regression `loss` asks for a quantity.
 */
export function completeProblem(dataset: Dataset, given: GivenProblem, loss?: string): ProblemSettings {
  const problem = proposeProblem(dataset, loss === undefined || loss === "log" ? given : asQuantity(given));
  if (!problem.forecast || given.target === undefined || given.features) return problem;
  const measurements = dataset.table.columns.filter(({ role }) => role === "measurement");
  return { ...problem, features: measurements.map(({ name }) => name) };
}
