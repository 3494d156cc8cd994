import exp from "@stdlib/math-base-special-exp";
import log1p from "@stdlib/math-base-special-log1p";
import tanh from "@stdlib/math-base-special-tanh";

// Like portable.ts, these give the same digits in every engine.

export { log1p, tanh };

/** eˣ − 1. Kahan's correction keeps the digits that the subtraction loses near 0. */
export function expm1(x: number): number {
  const less = exp(x) - 1;
  if (Math.abs(x) > 1) return less;
  return less === 0 ? x : (less * x) / log1p(less);
}

/** e⁰, e^−¼, e^−½ … as far as 1 + e^−x can be told from 1. */
const QUARTERS = Float64Array.from({ length: 160 }, (_, k) => exp(-k / 4));

/** e^−size, for a size from 0 up. The library is much faster near 0, where it has no power of 2 to apply. */
export function expOfMinus(size: number): number {
  if (!(4 * size < QUARTERS.length)) return exp(-size);
  const quarters = (4 * size) | 0;
  return QUARTERS[quarters] * exp(quarters / 4 - size);
}

/** 1/(1 + e^−z), in a form that cannot overflow. */
export function sigmoid(z: number): number {
  const small = expOfMinus(Math.abs(z));
  return (z >= 0 ? 1 : small) / (1 + small);
}

/** ln(1 + e^z), likewise. */
export const softplus = (z: number): number => Math.max(z, 0) + log1p(expOfMinus(Math.abs(z)));

/** The z whose sigmoid is `probability`. */
export const logit = (probability: number): number => log1p((2 * probability - 1) / (1 - probability));
