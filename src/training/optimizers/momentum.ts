import type { Optimizer } from "./optimizer";

/** The heavy ball (Polyak, 1964): gradients build up a velocity, which carries the weights along a ravine. */
export const momentum: Optimizer<"momentum"> = {
  label: "Momentum",
  rule: ["v ← β · v + g", "w ← w − η · v"],
  memory: ["v"],
  defaults: { momentum: 0.9 },
  traits: { adaptive: false, settles: true, anyAxes: true, plain: false },

  update({ weights, gradient, memory: [velocity], rate }, { momentum }) {
    for (let j = 0; j < weights.length; j++) {
      velocity[j] = momentum * velocity[j] + gradient[j];
      weights[j] -= rate * velocity[j];
    }
  },

  stability: ({ momentum }) => 1 + momentum,
  friction: ({ momentum }) => 1 - momentum,
};
