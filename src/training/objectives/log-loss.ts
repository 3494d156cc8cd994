import { expOfMinus, log1p, sigmoid, softplus } from "../../math/exponential";
import type { Loss } from "./losses";

/** ln(1 + e^z) − y·z: minus the logarithm of the probability given to the right answer. Written so, no digits cancel. */
export const logLoss: Required<Loss> = {
  value: (z, y) => softplus((1 - 2 * y) * z),
  slope: (z, y) => (1 - 2 * y) * sigmoid((1 - 2 * y) * z),

  // One exponential for each row, and one logarithm for them all.
  sumLeavingSlopes(outputs, y, { order, from, to }, share) {
    let sum = 0;
    // The product of every 1 + small, less 1. Each is at most 2, so it is finite for 1,000 rows.
    let excess = 0;
    for (let k = 0; k < to - from; k++) {
      const sign = 1 - 2 * y[order[from + k]];
      const wrong = sign * outputs[k];
      const small = expOfMinus(Math.abs(wrong));
      // Arithmetic in place of branches, which the processor would often guess wrong.
      const isWrong = +(wrong > 0);
      sum += (wrong + Math.abs(wrong)) / 2;
      excess += small * (1 + excess);
      outputs[k] = (share * sign * (isWrong + (1 - isWrong) * small)) / (1 + small);
    }
    return sum + log1p(excess);
  },
};
