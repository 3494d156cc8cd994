import { range } from "d3-array";
import { type Matrix, multiplyRows, rowOf, zeros } from "../../math/matrix";
import { type Moments, momentsOf, pool } from "../../math/moments";
import { indicesWhere, pick } from "../../math/vector";
import { asPart, share, type Work } from "../../math/work";
import type { Examples } from "../../problem/problem";
import { createTask, targetOf } from "../create-task";
import { descriptorOf } from "../models/descriptor";
import { findBest } from "../models/linear/best";
import { linearModel } from "../models/linear/linear-model";
import { optimumOf } from "../models/linear/optimum";
import type { ModelSettings } from "../models/model";
import { OneOutput } from "../objectives/band-loss";
import { lossOf } from "../objectives/losses";
import { type ObjectiveSettings, perExample, timesMean } from "../objectives/objective";
import { objectivesOf } from "../objectives/row-objective";
import { outputsOf, type Predictor } from "../predict";
import type { RunSettings } from "../run-settings";
import { suitedBatch, suitedEpochs, suitedRate } from "../suited-rate";
import type { Prepared } from "../task";
import { Trace } from "../trace";
import { Lasso } from "./lasso";

const FOLDS = 5;

/** Some of the training examples, with a way to predict them from the others. */
export interface Fold {
  answers: Float64Array;
  /** Null if the others give no model: they can be separated, or its run diverges. */
  outputsWith(objective: ObjectiveSettings): Work<Float64Array | null>;
}

/** Parted as the validation set was. A fold whose others all have one answer teaches nothing, and is left out. */
export function* foldsOf(prepared: Prepared, model: ModelSettings, isQuadratic: boolean): Work<Fold[]> {
  const { problem } = prepared;
  const { x, y } = problem.sets.train;
  const blocks = problem.folds(FOLDS);
  const moments: Moments[] = [];
  for (const [k, rows] of blocks.entries())
    moments.push(yield* asPart(momentsOf(x, y, rows), k / FOLDS, (k + 1) / FOLDS));
  return range(blocks.length > 1 ? blocks.length : 0).flatMap((k) => {
    const rest = pool(moments.toSpliced(k, 1));
    if (rest.covariance.data.at(-1) === 0) return [];
    const outputsWith = isQuadratic
      ? byMoments(prepared, blocks[k], rest)
      : byRows(prepared, blocks[k], rest, model);
    return [{ answers: pick(y, blocks[k]), outputsWith }];
  });
}

/** Least squares needs no rows, and starts from its last solution. */
function byMoments({ problem }: Prepared, held: Int32Array, rest: Moments): Fold["outputsWith"] {
  const { x } = problem.sets.train;
  let last: { l2: number; lasso: Lasso; weights: Float64Array } | undefined;
  return function* (objective) {
    const { l1, l2 } = perExample(objective, x.height);
    const lasso = last?.l2 === l2 ? last.lasso : new Lasso(rest, problem.settings.intercept, l2);
    const weights = yield* lasso.solve(l1, l1 > 0 ? last?.weights : undefined);
    last = l1 > 0 ? { l2, lasso, weights } : undefined;
    const outputs = new Float64Array(held.length);
    multiplyRows(x, { order: held, from: 0, to: held.length }, weights, outputs);
    return outputs;
  };
}

/** The rows are copied anew for each fit, so that only one fold's are in memory. */
function byRows(
  { problem }: Prepared,
  held: Int32Array,
  rest: Moments,
  model: ModelSettings,
): Fold["outputsWith"] {
  const { train } = problem.sets;
  const isHeld = new Set(held);
  const others = indicesWhere(train.y.length, (k) => !isHeld.has(k));
  return function* (objective) {
    const fold = {
      problem: { ...problem, sets: { train: examplesAt(train, others) } },
      moments: { train: rest },
    };
    // Against a sum over fewer examples, the same penalty would weigh more.
    const shrink =
      timesMean(objective.reduction, others.length) / timesMean(objective.reduction, train.y.length);
    const settings = { ...objective, l1: shrink * objective.l1, l2: shrink * objective.l2 };
    const fitted = yield* fit({ ...fold, unpenalised: share(optimumOf(fold, 0, 1)) }, settings, model);
    return fitted && outputsOf(fitted.model, rowsAt(train.x, held), fitted.weights);
  };
}

export interface Fitted extends Predictor {
  weights: Float64Array;
}

/** The lowest point of a linear model's objective. A network has none, and is trained as a new Adam run would be. */
export function* fit(
  prepared: Prepared,
  settings: ObjectiveSettings,
  kind: ModelSettings,
): Work<Fitted | null> {
  const { problem } = prepared;
  const target = targetOf(problem);
  if (!descriptorOf(kind).isLinear) {
    const task = yield* createTask(prepared, settings, kind);
    const { scales, model } = task;
    const method = {
      optimizer: "adam",
      parameters: {},
      batch: suitedBatch(scales),
      shuffle: true,
      init: "random",
    } as const;
    const run: RunSettings = {
      ...method,
      stages: [{ rate: suitedRate(method, scales), epochs: suitedEpochs(scales) }],
    };
    const trace = new Trace(task, run);
    yield* trace.train();
    return trace.status === "diverged"
      ? null
      : { problem, model, target, weights: trace.weightsOf(trace.latest) };
  }
  const model = linearModel(problem);
  const { weights, separation } = yield* target.solve(prepared, settings);
  if (separation === "complete") return null;
  if (settings.loss === "log") return { problem, model, target, weights };
  const { train } = objectivesOf(problem, model, new OneOutput(lossOf(settings)), settings);
  const best = yield* findBest({ ...prepared, settings, train }, { weights, loss: train.evaluate(weights) });
  return { problem, model, target, weights: best.weights };
}

function rowsAt(x: Matrix, rows: Int32Array): Matrix {
  const some = zeros(rows.length, x.width);
  for (let k = 0; k < rows.length; k++) some.data.set(rowOf(x, rows[k]), k * x.width);
  return some;
}

const examplesAt = ({ x, y, naive, rows, lasts }: Examples, at: Int32Array): Examples => ({
  x: rowsAt(x, at),
  y: pick(y, at),
  naive: pick(naive, at),
  rows: at.map((k) => rows[k]),
  lasts: at.map((k) => lasts[k]),
});
