import { countWhere, extent, isPresent, quantiles } from "../statistics";

const NINES = /^-?9{3,}(?:\.9+)?$|^-99(?:\.9+)?$/;
const OTHERS = new Set([-200, -888, -8888, -7777, -32767, -32768, 32767, 65535]);

/** Whether a value is a customary code for "missing". */
export const isCustomary = (value: number): boolean =>
  OTHERS.has(value) ||
  (Math.abs(value) >= 99 && NINES.test(String(value))) ||
  (Math.abs(value) >= 1e30 && /^-?(?:1|9\.9+\d*|3\.40\d*)e/.test(String(value)));

/**
 * Whether a high code is where a quantity was cut off, as gains and claims are: most are 0, and it is 99999 or the
 * rest come near it. As a missing value it would be filled with 0, the farthest of all from the truth.
 */
export const isCeiling = (value: number, values: Float64Array): boolean =>
  value > 0 &&
  countWhere(values, (other) => other === 0) * 2 > countWhere(values, isPresent) &&
  (value === 99_999 || values.some((other) => other < value && other > value / 100));

/** Whether a column's least or greatest value is such a code, and lies apart from the rest. */
export function isSentinel(value: number, values: Float64Array): boolean {
  if (!isCustomary(value)) return false;
  if (values.some((other) => other !== value && Math.abs(other - value) < Math.abs(value) / 2)) return false;
  const rest = values.map((other) => (other === value ? Number.NaN : other));
  const [least, greatest] = extent(rest);
  if (least > greatest) return value < 0;
  const gap = value < least ? least - value : value - greatest;

  // A high code must stand clear of the whole range, as prices end in nines too.
  if (value > 0) return gap > greatest - least;
  if (least >= 0 && value <= -999) return true;
  // The rest thins out gradually towards an ordinary extreme, and an ordinary extreme seldom repeats.
  const [low, median] = quantiles(rest, [0.1, 0.5]);
  const repeats = countWhere(values, (other) => other === value) >= 3;
  return gap > (repeats ? low - least : 2 * (median - least));
}
