import exp from "@stdlib/math-base-special-exp";
import log1p from "@stdlib/math-base-special-log1p";
import tanh from "@stdlib/math-base-special-tanh";

// Like portable.ts, these give the same digits in every engine. Linear regression never loads them.

export { exp, log1p, tanh };

/** 1/(1 + e^−z), in a form that cannot overflow. */
export function sigmoid(z: number): number {
  const small = exp(-Math.abs(z));
  return (z >= 0 ? 1 : small) / (1 + small);
}

/** ln(1 + e^z), likewise. */
export const softplus = (z: number): number => Math.max(z, 0) + log1p(exp(-Math.abs(z)));

/** The z whose sigmoid is `probability`. */
export const logit = (probability: number): number => log1p((2 * probability - 1) / (1 - probability));
