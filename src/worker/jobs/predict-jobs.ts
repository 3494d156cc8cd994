import { range } from "d3-array";
import { isPresent } from "../../data/statistics";
import type { Setup } from "../../experiment/schema";
import { namerOf, testNameTitle } from "../../export/example-names";
import { type Matrix, rowsBetween } from "../../math/matrix";
import type { Work } from "../../math/work";
import type { Labels } from "../../problem/problem";
import { type Field, typeOverLast } from "../../problem/typed-example";
import { type Outlook, outlookOf } from "../../training/outlook/outlook";
import { predict } from "../../training/predict";
import type { Task } from "../../training/task";
import type { Context } from "../workspace";

/** A run's weights as the page shows them, or the exact solution. */
export type Weights = number[] | "exact";

/** Null for weights left from a model of another size, and where there is no exact solution. */
function predictWith(task: Task, weights: Weights | null, x: Matrix): Float64Array | null {
  const { reference } = task;
  if (weights === "exact")
    return reference.separation === "complete" ? null : predict(reference, x, reference.weights);
  return weights?.length === task.model.size ? predict(task, x, Float64Array.from(weights)) : null;
}

export interface TypedPredictions {
  fields: Field[];
  labels: Labels | null;
  /** By the caller's keys. */
  predicted: Record<string, number | undefined>;
}

export function* typedPredictions(
  { workspace }: Context<TypedPredictions>,
  { setup, typed, models }: { setup: Setup; typed: Record<string, number>; models: Record<string, Weights> },
): Work<TypedPredictions> {
  const { task } = yield* workspace.cacheFor(setup);
  const { fields, x } = yield* typeOverLast(workspace.dataset, task.problem, typed);
  const predicted = Object.entries(models).map(([key, weights]) => [key, predictWith(task, weights, x)?.[0]]);
  return { fields, labels: task.problem.labels, predicted: Object.fromEntries(predicted) };
}

export interface TestPage {
  /** Of the whole test set; 0 if it has no predictions, and then the notes say why. */
  count: number;
  notes: string[];
  hasAnswers: boolean;
  labels: Labels | null;
  nameTitle: string;
  from: number;
  rows: { name: string; predicted: number | undefined; actual: number; note: string }[];
}

/** A few of the test set's predictions. */
export function* testPage(
  { workspace }: Context<TestPage>,
  params: { setup: Setup; weights: Weights | null; page: number; size: number },
): Work<TestPage> {
  const { task } = yield* workspace.cacheFor(params.setup);
  const { sets, test: report, labels } = task.problem;
  const { test } = sets;
  const about = { notes: report?.notes ?? [], labels, nameTitle: testNameTitle(workspace.dataset) };
  if (!test || !report) return { ...about, count: 0, hasAnswers: false, from: 0, rows: [] };
  const count = test.y.length;
  const from = params.size * Math.min(params.page, Math.max(0, Math.ceil(count / params.size) - 1));
  const to = Math.min(count, from + params.size);
  const predicted = predictWith(task, params.weights, rowsBetween(test.x, from, to));
  const nameOf = namerOf(workspace.dataset, "test");
  const rows = range(from, to).map((k) => ({
    name: String(nameOf(k) ?? "No time"),
    predicted: predicted?.[k - from],
    actual: test.y[k],
    note: report.noteOn(k),
  }));
  return { ...about, count, hasAnswers: test.y.some(isPresent), from, rows };
}

export function* outlook(
  { workspace }: Context<Outlook>,
  { setup, steps }: { setup: Setup; steps: number },
): Work<Outlook> {
  const { problem } = yield* workspace.prepared(setup.problem);
  return yield* outlookOf(workspace.dataset, problem, setup.objective, steps);
}
