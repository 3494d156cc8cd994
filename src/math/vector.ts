import { fractionalPower } from "./portable";

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** target += factor · source */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
  return target;
}

export const difference = (a: Float64Array, b: Float64Array): Float64Array => addScaled(a.slice(), -1, b);

export function mean(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

export const meanSquare = (values: Float64Array): number => dot(values, values) / values.length;

export const rootMeanSquare = (values: Float64Array): number => Math.sqrt(meanSquare(values));

/** 0, 1, … count − 1 */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let i = 0; i < count; i++) all[i] = i;
  return all;
}

/** `count` numbers from `low` to `high`, evenly spaced on a logarithmic scale. */
export const logSpace = (low: number, high: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => low * fractionalPower(high / low, i / (count - 1)));

/** The smallest and largest finite value; [Infinity, −Infinity] when there is none. */
export function bounds(values: ArrayLike<number>, from = 0, to = values.length): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = from; i < to; i++) {
    const value = values[i];
    if (value < low && value > -Infinity) low = value;
    if (value > high && value < Infinity) high = value;
  }
  return [low, high];
}

export const largestSize = (values: Float64Array): number => Math.max(...bounds(values).map(Math.abs));

export function pick(values: Float64Array, at: ArrayLike<number>): Float64Array {
  const picked = new Float64Array(at.length);
  for (let k = 0; k < at.length; k++) picked[k] = values[at[k]];
  return picked;
}

/** The same for a list that holds `width` numbers for each position. */
export function pickRows(values: Float64Array, at: ArrayLike<number>, width: number): Float64Array {
  const picked = new Float64Array(at.length * width);
  for (let k = 0; k < at.length; k++)
    for (let j = 0; j < width; j++) picked[k * width + j] = values[at[k] * width + j];
  return picked;
}

/** One of the `width` numbers at each position. */
export function pickColumn(values: Float64Array, column: number, width: number): Float64Array {
  const picked = new Float64Array(values.length / width);
  for (let k = 0; k < picked.length; k++) picked[k] = values[k * width + column];
  return picked;
}

/** The indices below `count` that pass a test. A typed array's own `filter` boxes everything that it keeps. */
export function indicesWhere(count: number, test: (index: number) => unknown): Int32Array {
  const kept = new Int32Array(count);
  let length = 0;
  for (let i = 0; i < count; i++) if (test(i)) kept[length++] = i;
  return kept.subarray(0, length);
}
