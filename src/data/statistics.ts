import { indicesWhere, pick } from "../math/vector";

export function tally<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function countWhere<Item>(
  items: ArrayLike<Item>,
  test: (item: Item, index: number) => boolean,
): number {
  let count = 0;
  for (let index = 0; index < items.length; index++) if (test(items[index], index)) count++;
  return count;
}

/** The first of the items with the highest score. */
export function best<Item>(items: Item[], score: (item: Item) => number): Item | undefined {
  if (items.length < 2) return items[0];
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))];
}

/** The commonest value; of equally common ones, the first. */
export function mode(values: ArrayLike<number>): number | undefined {
  const counts = new Map<number, number>();
  for (let index = 0; index < values.length; index++) tally(counts, values[index]);
  return best([...counts], ([, count]) => count)?.[0];
}

/** Unlike `bounds`, it counts infinities, which stand for traces of rain until a column is cleaned. */
export function extent(values: Float64Array): [number, number] {
  // Variables that start as infinities are boxed, which takes three times as long.
  const ends: [number, number] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < ends[0]) ends[0] = value;
    if (value > ends[1]) ends[1] = value;
  }
  return ends;
}

const QUANTILE_SAMPLE = 1000;

/** Approximate quantiles, from evenly spaced rows, ignoring NaN. */
export function quantiles(values: Float64Array, shares: number[]): number[] {
  const stride = Math.ceil(values.length / QUANTILE_SAMPLE);
  const sample: number[] = [];
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    sample.push(values[row]);
    row += stride - 1;
  }
  const sorted = Float64Array.from(sample).sort();
  return shares.map((share) => sorted[Math.floor(share * (sorted.length - 1))] ?? Number.NaN);
}

/** Whether there is a value, and every value that is not missing passes. */
export function allPresent(values: Float64Array, test: (value: number) => boolean): boolean {
  let found = false;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    if (!test(values[row])) return false;
    found = true;
  }
  return found;
}

/** Whether every value is present and greater than the one before, as the times of most files are. */
export function isRising(values: Float64Array): boolean {
  for (let row = 1; row < values.length; row++) if (!(values[row] > values[row - 1])) return false;
  return values.length > 1;
}

export const isPresent = (value: number): boolean => !Number.isNaN(value);

/** A copy without the missing values. */
export const presentValues = (values: Float64Array): Float64Array =>
  pick(
    values,
    indicesWhere(values.length, (row) => isPresent(values[row])),
  );

export const sortedPresent = (values: Float64Array): Float64Array => presentValues(values).sort();

export const sameValue = (a: number, b: number): boolean => a === b || (Number.isNaN(a) && Number.isNaN(b));
