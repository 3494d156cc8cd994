import type { ObjectiveSettings } from "../training/objectives/objective";
import type { OptimizerName } from "../training/optimizers";
import type { Stage } from "../training/schedule";

// Each piece of `src/training` that a run may use, said again in NumPy.

export const LOSSES: Record<ObjectiveSettings["loss"], { value: string; slope: string }> = {
  squared: { value: "r**2", slope: "2 * r" },
  log: { value: "np.logaddexp(0, z) - y * z", slope: "np.exp(-np.logaddexp(0, -z)) - y" },
  absolute: { value: "np.abs(r)", slope: "np.sign(r)" },
  huber: {
    value: "np.where(np.abs(r) <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2))",
    slope: "np.clip(r, -delta, delta)",
  },
};

/** The log loss among several classes, where z has a column for each. */
export const CROSS_ENTROPY = {
  value: "np.logaddexp.reduce(z, axis=1) - z[np.arange(len(y)), y.astype(int)]",
  slope: "np.exp(z - np.logaddexp.reduce(z, axis=1)[:, None]) - np.eye(z.shape[1])[y.astype(int)]",
};

export const REDUCTIONS: Record<ObjectiveSettings["reduction"], string> = {
  mean: " / len(y)",
  "half-mean": " / (2 * len(y))",
  sum: "",
};

export const UPDATES: Record<OptimizerName, string[]> = {
  gd: ["w -= rate * g"],
  momentum: ["v = momentum * v + g", "w -= rate * v"],
  nesterov: ["v = momentum * v + g", "w -= rate * (g + momentum * v)"],
  adagrad: ["s += g**2", "w -= rate * g / (np.sqrt(s) + epsilon)"],
  rmsprop: ["s = smoothing * s + (1 - smoothing) * g**2", "w -= rate * g / (np.sqrt(s) + epsilon)"],
  adam: [
    "t += 1",
    "m = beta1 * m + (1 - beta1) * g",
    "s = beta2 * s + (1 - beta2) * g**2",
    "w -= rate * (m / (1 - beta1**t)) / (np.sqrt(s / (1 - beta2**t)) + epsilon)",
  ],
};

/** Always a float: NumPy cannot compute with a Python integer beyond 64 bits. */
export const float = (value: number): string =>
  /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);

/** A list with the learning rate of each of the stage's epochs. */
export function ratesOf({ rate, epochs, decay }: Stage): string {
  const each = (formula: string): string => `[${formula} for e in range(${epochs})]`;
  switch (decay?.kind) {
    case undefined:
      return `[${float(rate)}] * ${epochs}`;
    case "step": {
      const { every, first } = decay;
      const drops = first ? `max(0, (e - ${first}) // ${every} + 1)` : `(e // ${every})`;
      return each(`${float(rate)} * ${float(decay.factor)} ** ${drops}`);
    }
    case "exponential":
      return each(`${float(rate)} * ${float(decay.factor)} ** e`);
    case "cosine": {
      const floor = float(decay.floor);
      const height = decay.floor === 0 ? float(rate) : `${floor} + (${float(rate)} - ${floor})`;
      return each(`${height} * (1 + np.cos(np.pi * e / ${decay.period ?? epochs})) / 2`);
    }
  }
}

export const indent = (lines: string[]): string[] => lines.map((line) => `    ${line}`);
