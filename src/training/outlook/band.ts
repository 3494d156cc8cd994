import { quantile } from "../../math/statistics";

/** The share of outcomes that a band is meant to hold. */
const BAND_SHARE = 0.8;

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
  };
}

export const lowEnd = ({ edges, below, floor }: Band, value: number): number =>
  Math.max(value - below[levelOf(edges, value)], Math.min(value, floor));

export const highEnd = ({ edges, above }: Band, value: number): number =>
  value + above[levelOf(edges, value)];
