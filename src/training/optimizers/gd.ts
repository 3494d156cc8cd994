import type { Optimizer } from "./optimizer";

/** Gradient descent (Cauchy, 1847): step against the gradient. */
export const gd: Optimizer<never> = {
  label: "Gradient descent",
  rule: ["w ← w − η · g"],
  memory: [],
  defaults: {},
  traits: { adaptive: false, settles: true, anyAxes: true, plain: true },

  update({ weights, gradient, rate }) {
    for (let j = 0; j < weights.length; j++) {
      weights[j] -= rate * gradient[j];
    }
  },

  stability: () => 1,
};
