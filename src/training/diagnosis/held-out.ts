import { deviation, mean, range } from "d3-array";
import { shuffleInto } from "../../math/random";
import { indicesWhere, pick, pickRows } from "../../math/vector";
import type { Work } from "../../math/work";
import { judgedSet, type Scores } from "../../problem/model";
import type { SetName } from "../../problem/problem";
import { outputsInSlices, type Predictor } from "../predict";
import type { Metric, Target } from "../targets/target";
import type { Task } from "../task";

// Two sets of predictions, compared on the same held-out examples.

export interface Fitted<Model extends Predictor = Task> {
  task: Model;
  weights: Float64Array;
  threshold?: number;
}

/** Predictions for the held-out examples that have answers. */
export interface HeldOut {
  set: SetName;
  rows: Int32Array;
  /** Whether the examples are one stretch of time, and not a random draw. */
  isStretch: boolean;
  metrics: Metric[];
  /** Of the examples at these positions in `rows`. */
  score(positions: Int32Array): Scores | null;
}

/** Where nothing is held out, the training examples stand in. */
export function* heldOutOf({ task, weights, threshold }: Fitted<Predictor>, guess?: "naive"): Work<HeldOut> {
  const { problem, model, target } = task;
  const [set, { x, y, rows, naive }] = judgedSet(problem);
  const known = indicesWhere(y.length, (k) => !Number.isNaN(y[k]));
  const actual = pick(y, known);
  const width = guess ? 1 : model.outputs;
  const outputs = pickRows(guess ? naive : yield* outputsInSlices(model, x, weights), known, width);
  const score: Target["score"] = guess ? target.scoreGuess : target.score;
  return {
    set,
    rows: known.map((k) => rows[k]),
    isStretch: problem.settings.forecast !== null || problem.settings.split === "time",
    metrics: target.metrics,
    score: (positions) => score(pickRows(outputs, positions, width), pick(actual, positions), threshold),
  };
}

export interface Contest {
  metric: Metric;
  set: SetName;
  count: number;
  before: number;
  after: number;
  /** The share of the error, or of the wrong answers, that `after` saves. Negative if it adds to them. */
  gain: number;
  /** Whether other examples might well have ranked the two the other way. */
  isNoise: boolean;
}

/** It saves a fifth of the error, or on under 25 examples more than luck would. */
export const isLargeGain = ({ gain, count }: Contest): boolean => gain >= Math.max(0.2, 1 / Math.sqrt(count));

/** Worth a click: a large gain, or one of 2% that is beyond the noise. */
export const isClearGain = (result: Contest): boolean =>
  isLargeGain(result) || (result.gain >= 0.02 && !result.isNoise);

/** Fewer examples than this favour one model or another by luck. */
export const FEWEST_TO_JUDGE = 10;
const BLOCKS = 30;
/** A plain mean of independent examples needs no blocks, but for speed. */
const FINE_BLOCKS = 1000;
const isPlainMean = ({ key }: Metric): boolean => key !== "rmse" && key !== "rmsle";

/** By the first metric that both have, unless one is given. Null if they share no example. */
export function contest(one: HeldOut, other: HeldOut, by?: Metric): Contest | null {
  const inOther = new Map(one.set === other.set ? Array.from(other.rows, (row, k) => [row, k]) : []);
  const shared = indicesWhere(one.rows.length, (k) => inOther.has(one.rows[k]));
  const scoresOn = (some: Int32Array): (Scores | null)[] => [
    one.score(some),
    other.score(some.map((k) => inOther.get(one.rows[k]) ?? 0)),
  ];
  const whole = scoresOn(shared);
  const metric = by ?? one.metrics.find(({ key }) => whole.every((scores) => scores?.[key] !== undefined));
  const count = shared.length;
  if (!metric || count === 0) return null;
  const errorsOf = (pair: (Scores | null)[]): number[] =>
    pair.map((scores) => scores?.[metric.key] ?? NaN).map((value) => (metric.isShare ? 1 - value : value));

  // The noise is two standard errors, between blocks of examples. Neighbours in time miss together, so they share
  // a block. Any other order means nothing, and in a sorted file it would heap one answer into a few blocks.
  const order = one.isStretch ? shared : shuffleInto(new Int32Array(count), 0).map((k) => shared[k]);
  const blocks = Math.min(!one.isStretch && isPlainMean(metric) ? FINE_BLOCKS : BLOCKS, count);
  const edge = (k: number): number => Math.floor((k * count) / blocks);
  const savings = range(blocks).map((k) => {
    const [first, second] = errorsOf(scoresOn(order.subarray(edge(k), edge(k + 1))));
    return first - second;
  });
  const [was, is] = errorsOf(whole);
  const noise = (2 * (deviation(savings) ?? 0)) / Math.sqrt(blocks);
  const isBeyondNoise = Math.sign(was - is) * (mean(savings) ?? 0) > noise;
  // A few wild misses swell the standard error, but nobody would call what they do to an RMSE noise.
  const isGlaring = !metric.isShare && Math.max(was / is, is / was) >= 1.5;
  const [before, after] = whole.map((scores) => scores?.[metric.key] ?? NaN);
  return {
    metric,
    set: one.set,
    count,
    before,
    after,
    gain: was === is ? 0 : 1 - is / was,
    isNoise: count < FEWEST_TO_JUDGE || !(isBeyondNoise || isGlaring),
  };
}
