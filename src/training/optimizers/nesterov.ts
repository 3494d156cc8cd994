import type { Optimizer } from "./optimizer";

/** Momentum that looks one step ahead (Nesterov, 1983), in the form that PyTorch uses. */
export const nesterov: Optimizer<"momentum"> = {
  label: "Nesterov",
  rule: ["v ← β · v + g", "w ← w − η · (g + β · v)"],
  memory: ["v"],
  defaults: { momentum: 0.9 },
  traits: { adaptive: false, settles: true, anyAxes: true, plain: false },

  update({ weights, gradient, memory: [velocity], rate }, { momentum }) {
    for (let j = 0; j < weights.length; j++) {
      velocity[j] = momentum * velocity[j] + gradient[j];
      weights[j] -= rate * (gradient[j] + momentum * velocity[j]);
    }
  },

  stability: ({ momentum }) => (1 + momentum) / (1 + 2 * momentum),
  friction: ({ momentum }) => 1 - momentum,
};
