import { greatest, least, range } from "d3-array";
import { roundTo } from "../../math/format";
import { square } from "../../math/portable";
import type { Work } from "../../math/work";
import type { ProblemSettings } from "../../problem/problem";
import { timesMean } from "../objectives/objective";
import { stagesUpTo } from "../schedule";
import type { Metric } from "../targets/target";
import { lastWeights } from "./diagnose";
import { divergenceOf } from "./diverged";
import { type Contest, contest, type Fitted, heldOutOf, isClearGain } from "./held-out";
import type { Change, Remedy, TryChange } from "./remedy";

/** What trials need from outside. */
export interface Means {
  tryChange: TryChange;
  /** Null where there are too few examples to choose by. */
  suggestFeatures(): Work<Pick<ProblemSettings, "features" | "forecast"> | null>;
}

export interface Tried {
  remedy: Remedy;
  result: Contest;
}

/** The model against what a change makes of it. Null if that has no score, or none on the same held-out examples. */
export function* tryOnModel(
  model: Fitted,
  change: Change,
  tryChange: TryChange,
  metric?: Metric,
): Work<Contest | null> {
  const changed = yield* tryChange(change);
  if (!changed) return null;
  const { task, training } = changed;
  const trace = task.best || !training ? null : yield* training;
  const weights = task.best
    ? (yield* task.best()).weights
    : trace && !divergenceOf(trace) && lastWeights(trace);
  if (!weights) return null;
  const before = yield* heldOutOf(model);
  return before.set === "train"
    ? null
    : contest(before, yield* heldOutOf({ ...model, task, weights }), metric);
}

/** Tries them all, and gives the one that lowers the error most, if that is enough. */
export function* bestRemedy(
  model: Fitted,
  candidates: Remedy[],
  { tryChange }: Means,
  { metric, isEnough = isClearGain }: { metric?: Metric; isEnough?: (result: Contest) => boolean } = {},
): Work<Tried | null> {
  const helpful: Tried[] = [];
  for (const remedy of candidates) {
    const result = yield* tryOnModel(model, remedy.change, tryChange, metric);
    if (result && isEnough(result)) helpful.push({ remedy, result });
  }
  return greatest(helpful, ({ result }) => result.gain) ?? null;
}

/** From none to one that nearly flattens a linear model. */
export function penalties({ task: { settings, scales } }: Fitted): (Remedy & { kind: "l2" })[] {
  const unit = timesMean(settings.reduction, scales.examples) * square(scales.featureSize);
  return [0, 0.001, 0.01, 0.1, 1]
    .map((share) => roundTo(share * unit, 1))
    .map((l2) => ({ kind: "l2", l2, change: { objective: { l2 } } }));
}

export const weakerPenalties = (model: Fitted): Remedy[] =>
  penalties(model).filter(({ l2 }) => l2 < model.task.settings.l2);

/** A lower degree, a stronger penalty, or for a run an earlier end. */
export function simpler(model: Fitted): Remedy[] {
  const { task, trace } = model;
  const remedies = range(1, task.problem.settings.degree).map(
    (degree): Remedy => ({ kind: "degree", degree, change: { problem: { degree } } }),
  );
  const epochs = trace && least(trace.marks, ({ validation }) => validation)?.epoch;
  if (trace && epochs)
    remedies.push({
      kind: "stop",
      epochs,
      change: { run: { stages: stagesUpTo(trace.run.stages, epochs) } },
    });
  return [...remedies, ...penalties(model).filter(({ l2 }) => l2 > task.settings.l2)];
}

/** What the naive guess has and the model lacks. */
export function richer({ task }: Fitted): Remedy[] {
  const { forecast, features, target, intercept } = task.problem.settings;
  const remedies: Remedy[] = [];
  if (forecast && !features.includes(target))
    remedies.push({ kind: "own-past", change: { problem: { features: [...features, target] } } });
  if (!intercept && !task.scales.network)
    remedies.push({ kind: "intercept", change: { problem: { intercept: true } } });
  return remedies;
}

export function* suggested({ suggestFeatures }: Means): Work<Remedy[]> {
  const problem = yield* suggestFeatures();
  return problem ? [{ kind: "features", count: problem.features.length, change: { problem } }] : [];
}
