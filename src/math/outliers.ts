import { median } from "d3-array";

/** Times the median size: nearly seven standard deviations of a normal distribution. */
const FAR = 10;

/** The values, with any that is far larger than the rest pulled in. Zeros say nothing of the usual size. */
export function withOutliersCapped(values: Float64Array): Float64Array {
  const most = FAR * (median(values, (value) => Math.abs(value) || undefined) ?? 0);
  return values.map((value) => Math.max(-most, Math.min(most, value)));
}

/** Whether a value lies further outside a range than that range is wide. */
export const isFarOutside = ([low, high]: [number, number], value: number): boolean =>
  Math.max(low - value, value - high) > high - low;
