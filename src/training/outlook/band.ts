import { fractionalPower } from "../../math/portable";
import { quantile } from "../../math/statistics";

/** The share of outcomes that a band is meant to hold. */
export const BAND_SHARE = 0.8;

const MOST_LEVELS = 5;
/** Fewer errors than this say little about their tails. */
const FEWEST_PER_LEVEL = 50;

/** How far below and above a prediction the outcome usually lies, at each level of the prediction. */
export interface Band {
  /** Where each level but the first begins. */
  edges: number[];
  below: number[];
  above: number[];
  /** 0 for a quantity that was never negative. */
  floor: number;
  /** Multiplies the distances below and above. */
  factor: number;
}

function levelOf(edges: number[], value: number): number {
  let level = 0;
  for (let k = 0; k < edges.length; k++) level += Number(edges[k] <= value);
  return level;
}

/** Quantiles of the errors in each fifth of the predictions, stretched by `optimism`. */
export function learnBand(predicted: Float64Array, actual: Float64Array, optimism: number): Band {
  const levels = Math.max(1, Math.min(MOST_LEVELS, Math.floor(predicted.length / FEWEST_PER_LEVEL)));
  const scratch = predicted.slice();
  const cuts = Array.from({ length: levels - 1 }, (_, k) => quantile(scratch, (k + 1) / levels));
  const errors = Array.from({ length: levels }, (): number[] => []);
  for (let k = 0; k < predicted.length; k++)
    errors[levelOf(cuts, predicted[k])].push(actual[k] - predicted[k]);
  // Tied predictions can leave a level empty. Its neighbour then takes its place.
  const filled = errors.flatMap((each, level) =>
    each.length > 0 ? { level, values: Float64Array.from(each) } : [],
  );
  const tail = (1 - BAND_SHARE) / 2;
  return {
    edges: filled.slice(1).map(({ level }) => cuts[level - 1]),
    below: filled.map(({ values }) => optimism * Math.max(0, -quantile(values, tail))),
    above: filled.map(({ values }) => optimism * Math.max(0, quantile(values, 1 - tail))),
    floor: actual.some((value) => value < 0) ? -Infinity : 0,
    factor: 1,
  };
}

export const lowEnd = ({ edges, below, floor, factor }: Band, value: number): number =>
  Math.max(value - factor * below[levelOf(edges, value)], floor);

export const highEnd = ({ edges, above, floor, factor }: Band, value: number): number =>
  Math.max(value + factor * above[levelOf(edges, value)], floor);

/** A band of no width misses whatever its factor, which must not overflow. */
const LARGEST_FACTOR = 1e6;

/**
 * Adaptive conformal inference (Gibbs and Candès, 2021). Goes through forecasts in the order in which they were made,
 * widening the band after each miss and narrowing it after each hit, once that outcome is known.
 * `hits` says whether each outcome lay in the band that it was given at the time.
 */
export function adaptBand(
  learnt: Band,
  horizon: number,
  madeAt: Float64Array,
  predicted: Float64Array,
  actual: Float64Array,
): { band: Band; hits: Uint8Array } {
  // 0.05 at one step and 0.025 at 24. News that comes late must be followed slowly, or the factor overshoots.
  const rate = 1.15 / (horizon + 22);
  const afterMiss = fractionalPower(Math.E, rate * BAND_SHARE);
  const afterHit = 1 / fractionalPower(Math.E, rate * (1 - BAND_SHARE));
  const band = { ...learnt };
  const hits = new Uint8Array(actual.length);
  let known = 0;
  function learnUntil(now: number): void {
    for (; known < hits.length && madeAt[known] + horizon <= now; known++)
      band.factor = Math.min(
        LARGEST_FACTOR,
        Math.max(1 / LARGEST_FACTOR, band.factor * (hits[known] ? afterHit : afterMiss)),
      );
  }
  for (let k = 0; k < hits.length; k++) {
    learnUntil(madeAt[k]);
    hits[k] = Number(actual[k] >= lowEnd(band, predicted[k]) && actual[k] <= highEnd(band, predicted[k]));
  }
  learnUntil(Infinity);
  return { band, hits };
}
