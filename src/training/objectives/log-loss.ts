import { sigmoid, softplus } from "../../math/exponential";
import type { Loss } from "./losses";

/** ln(1 + e^z) − y·z: minus the logarithm of the probability given to the right answer. Written so, no digits cancel. */
export const logLoss: Loss = {
  value: (z, y) => softplus((1 - 2 * y) * z),
  slope: (z, y) => (1 - 2 * y) * sigmoid((1 - 2 * y) * z),
};
