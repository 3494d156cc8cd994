import { range } from "d3-array";
import { meanProduct } from "../../math/moments";
import { logSpace } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import type { SetScores } from "../../problem/model";
import { linearModel } from "../models/linear/linear-model";
import { LINEAR } from "../models/model";
import { type ObjectiveSettings, type PenaltyName, perExample } from "../objectives/objective";
import { scoresOf } from "../predict";
import type { Prepared } from "../task";
import { fit } from "./folds";
import { ladderOf, RUNGS_PER_DECADE } from "./ladder";
import { Lasso } from "./lasso";
import { searchFor } from "./tune-penalty";

// The linear model's exact solution as a penalty varies. The objective's loss must be the one that is really used.

export interface PenaltyCurve {
  /** In rising order. */
  points: { at: number; crossValidated: number; scores: SetScores | null }[];
  /** What Tune gives; null until that is known. */
  best: number | null;
}

/** A point for each value that tuning tries, but 0. */
export function* penaltyCurve(
  prepared: Prepared,
  objective: ObjectiveSettings,
  name: PenaltyName,
  into: PenaltyCurve,
): Work<PenaltyCurve> {
  const { trials, best } = searchFor(prepared, objective, LINEAR, name);
  into.best = (yield* asPart(best(), 0, 0.7)).value;
  into.points = trials
    .filter(({ value }) => value > 0)
    .map(({ value, error }) => ({ at: value, crossValidated: error, scores: null }))
    .sort((a, b) => a.at - b.at);
  for (const [k, point] of into.points.entries()) {
    const [from, to] = [k, k + 1].map((done) => 0.7 + (0.3 * done) / into.points.length);
    const fitted = yield* asPart(fit(prepared, { ...objective, [name]: point.at }, LINEAR), from, to);
    point.scores = fitted && scoresOf(fitted, fitted.weights);
    yield to;
  }
  return into;
}

export interface WeightPath {
  /** Of the penalised weights. */
  names: string[];
  /** From the strongest L1 down. Each weight is per standard deviation of its feature. */
  points: { l1: number; weights: Float64Array }[];
}

/** The weakest penalties change nothing that can be seen. */
const UNSEEN_DECADES = 2;
/** Least squares is quick enough for this many points between two rungs. */
const FINER = 4;

export function* weightPath(
  prepared: Prepared,
  objective: ObjectiveSettings,
  into: WeightPath,
): Work<WeightPath> {
  const { problem, moments } = prepared;
  const { width, height } = problem.sets.train.x;
  const model = linearModel(problem);
  const penalised = model.penalised.flatMap(([from, to]) => range(from, to));
  const deviations = range(width).map((j) => Math.sqrt(meanProduct(moments.train, j, j, true)));
  const names = model.weightNames();
  into.names = penalised.map((j) => names[j]);

  const ladder = ladderOf(prepared, objective, LINEAR, "l1").slice(0, -UNSEEN_DECADES * RUNGS_PER_DECADE);
  const lasso =
    objective.loss === "squared" &&
    new Lasso(moments.train, problem.settings.intercept, perExample(objective, height).l2);
  const values = lasso ? logSpace(ladder[0], ladder[ladder.length - 1], FINER * ladder.length) : ladder;
  let last: Float64Array | undefined;
  for (const [k, l1] of values.entries()) {
    const [settings, from, to] = [{ ...objective, l1 }, k / values.length, (k + 1) / values.length];
    const weights: Float64Array | undefined = lasso
      ? yield* asPart(lasso.solve(perExample(settings, height).l1, last), from, to)
      : (yield* asPart(fit(prepared, settings, LINEAR), from, to))?.weights;
    if (weights)
      into.points.push({
        l1,
        weights: Float64Array.from(penalised, (j) => weights[j] * deviations[j % width]),
      });
    last = weights;
    yield to;
  }
  return into;
}
