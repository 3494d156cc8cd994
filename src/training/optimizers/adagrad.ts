import type { Optimizer } from "./optimizer";

/**
 * Adagrad (Duchi, Hazan and Singer, 2011): each weight divides the rate by the root of all its squared
 * gradients so far. Steep directions slow down at once, and every weight's rate only ever shrinks.
 */
export const adagrad: Optimizer<"epsilon"> = {
  label: "Adagrad",
  rule: ["s ← s + g²", "w ← w − η · g / (√s + ε)"],
  memory: ["s"],
  defaults: { epsilon: 1e-10 },
  traits: { adaptive: true, settles: true, anyAxes: false, plain: false },

  update({ weights, gradient, memory: [squares], rate }, { epsilon }) {
    for (let j = 0; j < weights.length; j++) {
      squares[j] += gradient[j] * gradient[j];
      weights[j] -= (rate * gradient[j]) / (Math.sqrt(squares[j]) + epsilon);
    }
  },

  divisor: ({ memory: [squares] }, { epsilon }, j) => Math.sqrt(squares[j]) + epsilon,
};
