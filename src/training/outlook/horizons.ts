import type { Dataset } from "../../data/dataset";
import { isPresent } from "../../data/statistics";
import { type Matrix, multiplyRows, rowsBetween } from "../../math/matrix";
import { square } from "../../math/portable";
import { quantile } from "../../math/statistics";
import { mean, pick } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import { overlappingMoments } from "../../problem/building/overlapping-moments";
import { stretchOf } from "../../problem/building/stretch";
import { validationCount } from "../../problem/held-out/split";
import type { Problem } from "../../problem/problem";
import { adaptBand, type Band, learnBand } from "./band";
import { fitHorizon, type Penalty, type Shared } from "./fit-horizon";
import { seriesOf, toFileUnits } from "./start";
import { type Paired, partOf, type WindowsAhead, windowsAhead } from "./windows-ahead";

/** How one horizon did on its validation examples, in the file's units. */
export interface HorizonScore {
  rmse: number;
  naiveRmse: number;
  /** The share of outcomes inside the band: of all, and in the highest third of the predictions. */
  coverage: number;
  coverageWhenHigh: number;
}

export interface Horizon {
  weights: Float64Array;
  /** As it stands after the last validation outcome. */
  band: Band;
  /** Null without validation examples. */
  trial: HorizonScore | null;
}

/** More examples than this would hardly move a quantile. */
const MOST_FOR_QUANTILES = 5000;

/** A fit for each of the rising `steps`. They stop early at the first with no more training examples than weights. */
export function* fitHorizons(
  whole: Dataset,
  problem: Problem,
  penalty: Penalty,
  steps: number[],
): Work<Horizon[]> {
  const { settings } = problem;
  const { dataset, used } = seriesOf(whole, settings);
  const { table, validation } = dataset;
  const own = yield* asPart(windowsAhead(stretchOf(dataset, used, table), problem), 0, 0.1);
  const held = validation
    ? yield* asPart(windowsAhead(stretchOf(dataset, used, validation, [table]), problem), 0.1, 0.1)
    : own;
  function split(horizon: number): { train: Paired; validation: Paired } {
    const all = own.at(horizon);
    const cut = all.y.length - (validation ? 0 : validationCount(all.y.length, settings.holdout));
    const train = partOf(all, Math.max(0, cut - (settings.trainingSize ?? cut)), cut);
    return { train, validation: validation ? held.at(horizon) : partOf(all, cut) };
  }

  const turnBack = toFileUnits(settings);
  let shared: Shared | undefined;
  const horizons: Horizon[] = [];
  for (const horizon of steps) {
    const progress = 0.3 + (0.7 * horizons.length) / steps.length;
    const { train, validation: unseen } = split(horizon);
    if (train.rows.length <= own.x.width) break;
    shared ??= yield* asPart(sharedWindows(problem, own, train), 0.1, 0.3);
    const weights = yield* asPart(fitHorizon(shared, train, settings, penalty), progress, progress);
    const predicted = predictRows(held.x, unseen.rows, weights);
    const madeAt = pick(held.ends, unseen.rows);
    const { band, hits } = adaptBand(bandOf(own.x, train, weights), horizon, madeAt, predicted, unseen.y);
    horizons.push({ weights, band, trial: trialOf(held, unseen, predicted, hits, train, turnBack) });
    yield progress;
  }
  return horizons;
}

function* sharedWindows(problem: Problem, { x, lasts }: WindowsAhead, { rows }: Paired): Work<Shared> {
  const [from, to] = [rows[0], rows[rows.length - 1] + 1];
  const examples = {
    ...problem.sets.train,
    x: rowsBetween(x, from, to),
    y: new Float64Array(to - from),
    lasts: lasts.subarray(from, to),
  };
  return {
    x,
    from,
    to,
    zeros: new Float64Array(x.height),
    moments: yield* overlappingMoments(problem, examples),
  };
}

function predictRows(x: Matrix, rows: Int32Array, weights: Float64Array): Float64Array {
  const predicted = new Float64Array(rows.length);
  multiplyRows(x, { order: rows, from: 0, to: rows.length }, weights, predicted);
  return predicted;
}

/** Multiples of this spread evenly without falling in step with a daily or weekly pattern. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Positions among `count`, evenly spread: all of them, unless there are very many. */
function sampleOf(count: number): Int32Array {
  const stride = Math.max(1, count / MOST_FOR_QUANTILES);
  return new Int32Array(Math.min(count, MOST_FOR_QUANTILES)).map(
    (_, k) => (k + ((k * GOLDEN_RATIO) % 1)) * stride,
  );
}

function bandOf(x: Matrix, { rows, y }: Paired, weights: Float64Array): Band {
  const sample = sampleOf(y.length);
  // A fit is closer to its own examples than to new ones, by about this much.
  const optimism = Math.sqrt((y.length + x.width) / (y.length - x.width));
  return learnBand(
    predictRows(
      x,
      sample.map((k) => rows[k]),
      weights,
    ),
    pick(y, sample),
    optimism,
  );
}

function trialOf(
  { latest }: WindowsAhead,
  { rows, y }: Paired,
  predicted: Float64Array,
  hits: Uint8Array,
  train: Paired,
  turnBack: (output: number) => number,
): HorizonScore | null {
  if (rows.length === 0) return null;
  // The naive guess before the target's first reading.
  const usual = isPresent(latest[rows[0]]) ? NaN : mean(train.y);
  const threshold = quantile(pick(predicted, sampleOf(rows.length)), 2 / 3);
  let squares = 0;
  let naiveSquares = 0;
  let inside = 0;
  let high = 0;
  let insideHigh = 0;
  for (let k = 0; k < rows.length; k++) {
    const value = predicted[k];
    const naive = isPresent(latest[rows[k]]) ? latest[rows[k]] : usual;
    const actual = turnBack(y[k]);
    squares += square(turnBack(value) - actual);
    naiveSquares += square(turnBack(naive) - actual);
    inside += hits[k];
    high += Number(value >= threshold);
    insideHigh += hits[k] * Number(value >= threshold);
  }
  return {
    rmse: Math.sqrt(squares / rows.length),
    naiveRmse: Math.sqrt(naiveSquares / rows.length),
    coverage: inside / rows.length,
    coverageWhenHigh: insideHigh / high,
  };
}
