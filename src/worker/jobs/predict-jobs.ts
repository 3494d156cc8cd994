import type { Setup } from "../../experiment/schema";
import type { Matrix } from "../../math/matrix";
import type { Work } from "../../math/work";
import type { Labels } from "../../problem/problem";
import { type Field, typeOverLast } from "../../problem/test-set/typed-example";
import { type Outlook, outlookOf } from "../../training/outlook/outlook";
import { predict } from "../../training/predict";
import type { Task } from "../../training/task";
import type { Context } from "../workspace";

/** A run's weights as the page shows them, or the exact solution. */
export type Weights = number[] | "exact";

/** Null for weights left from a model of another size, and where there is no exact solution. */
function predictWith(task: Task, weights: Weights | null, x: Matrix): Float64Array | null {
  const { reference } = task;
  if (weights === "exact") return reference && predict(reference, x, reference.weights);
  return weights?.length === task.model.size ? predict(task, x, Float64Array.from(weights)) : null;
}

export interface TypedPredictions {
  fields: Field[];
  labels: Labels | null;
  /** By the caller's keys. */
  predicted: Record<string, Float64Array | null>;
}

export function* typedPredictions(
  { workspace }: Context<TypedPredictions>,
  { setup, typed, models }: { setup: Setup; typed: Record<string, number>; models: Record<string, Weights> },
): Work<TypedPredictions> {
  const { task } = yield* workspace.cacheFor(setup);
  const { fields, x } = yield* typeOverLast(workspace.dataset, task.problem, typed);
  const predicted = Object.entries(models).map(([key, weights]) => [key, predictWith(task, weights, x)]);
  return { fields, labels: task.problem.labels, predicted: Object.fromEntries(predicted) };
}

export function* outlook(
  { workspace }: Context<Outlook>,
  { setup, steps }: { setup: Setup; steps: number },
): Work<Outlook> {
  const { problem } = yield* workspace.prepared(setup.problem);
  return yield* outlookOf(workspace.dataset, problem, setup.objective, steps);
}
