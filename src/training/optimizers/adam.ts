import { power } from "../../math/portable";
import type { Optimizer } from "./optimizer";

/** 1 − βᵗ. Once βᵗ is below e⁻⁴⁰, that rounds to 1. */
const filled = (beta: number, count: number): number =>
  count * (1 - beta) > 40 ? 1 : 1 - power(beta, count);

/**
 * Adam (Kingma and Ba, 2015): momentum on top of RMSProp. Both averages start at zero, so each is divided by
 * the share of it that has been filled so far.
 */
export const adam: Optimizer<"beta1" | "beta2" | "epsilon"> = {
  label: "Adam",
  rule: [
    "m ← β₁ · m + (1 − β₁) · g",
    "s ← β₂ · s + (1 − β₂) · g²",
    "w ← w − η · (m / (1 − β₁^t)) / (√(s / (1 − β₂^t)) + ε)",
  ],
  memory: ["m", "s"],
  defaults: { beta1: 0.9, beta2: 0.999, epsilon: 1e-8 },
  traits: { adaptive: true, settles: false, anyAxes: false, plain: false },

  update({ weights, gradient, memory: [average, squares], rate, count }, { beta1, beta2, epsilon }) {
    const step = rate / filled(beta1, count);
    const correction = 1 / Math.sqrt(filled(beta2, count));
    for (let j = 0; j < weights.length; j++) {
      average[j] = beta1 * average[j] + (1 - beta1) * gradient[j];
      squares[j] = beta2 * squares[j] + (1 - beta2) * gradient[j] * gradient[j];
      weights[j] -= (step * average[j]) / (Math.sqrt(squares[j]) * correction + epsilon);
    }
  },

  divisor: ({ memory: [, squares], count }, { beta2, epsilon }, j) =>
    Math.sqrt(squares[j] / filled(beta2, count)) + epsilon,
};
