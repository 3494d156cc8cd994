import type { Optimizer } from "./optimizer";

/** RMSProp (Tieleman and Hinton, 2012): Adagrad with a fading memory, so that the rate can recover. */
export const rmsprop: Optimizer<"smoothing" | "epsilon"> = {
  label: "RMSProp",
  rule: ["s ← α · s + (1 − α) · g²", "w ← w − η · g / (√s + ε)"],
  memory: ["s"],
  defaults: { smoothing: 0.99, epsilon: 1e-8 },
  traits: { adaptive: true, settles: false, anyAxes: false, plain: false },

  update({ weights, gradient, memory: [squares], rate }, { smoothing, epsilon }) {
    for (let j = 0; j < weights.length; j++) {
      squares[j] = smoothing * squares[j] + (1 - smoothing) * gradient[j] * gradient[j];
      weights[j] -= (rate * gradient[j]) / (Math.sqrt(squares[j]) + epsilon);
    }
  },

  divisor: ({ memory: [squares] }, { epsilon }, j) => Math.sqrt(squares[j]) + epsilon,
};
