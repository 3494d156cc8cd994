import kernelCos from "@stdlib/math-base-special-kernel-cos";
import kernelSin from "@stdlib/math-base-special-kernel-sin";

// Engines may differ in the last digit of a power, a logarithm or a sine, and a bouncing run magnifies that
// digit. These use only + − × ÷ and the square root, which IEEE 754 fixes exactly.

export const square = (value: number): number => value * value;

/** `base` to a whole `exponent` of 0 or more, by repeated squaring. */
export function power(base: number, exponent: number): number {
  let result = 1;
  for (let left = exponent, factor = base; left > 0; factor *= factor) {
    const half = Math.floor(left / 2);
    if (left > 2 * half) result *= factor;
    left = half;
  }
  return result;
}

/** A positive `base` to an `exponent` from 0 to 1: a square root for each of the exponent's binary digits. */
export function fractionalPower(base: number, exponent: number): number {
  let result = 1;
  for (let left = exponent, factor = base; left > 0 && factor !== 1; left *= 2, factor = Math.sqrt(factor)) {
    if (left < 1) continue;
    result *= factor;
    left -= 1;
  }
  return result;
}

export const powerOfTen = (exponent: number): number => Number(`1e${exponent}`);

/** The power of ten of a number's first digit: 2 for 345, and −1 for 0.5. */
export const magnitude = (value: number): number => Number(value.toExponential().split("e")[1]);

/** The sine of an angle given in turns, moved on by some quarter turns. */
function sine(turns: number, quarters: number): number {
  const nearest = Math.round(4 * turns);
  const rest = 2 * Math.PI * (turns - nearest / 4);
  const quadrant = ((nearest % 4) + 4 + quarters) % 4;
  const size = quadrant % 2 === 0 ? kernelSin(rest, 0) : kernelCos(rest, 0);
  return quadrant < 2 ? size : 0 - size;
}

/** A whole circle is 1 turn. */
export const sinOfTurns = (turns: number): number => sine(turns, 0);
export const cosOfTurns = (turns: number): number => sine(turns, 1);
