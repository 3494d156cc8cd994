import { LINEAR, type ModelSettings } from "./model";

/** What can be said of a model from its settings alone. */
export interface ModelDescriptor {
  /** Whether its outputs are weighted sums of the inputs, so that the exact solution is its own. */
  isLinear: boolean;
  /** As it stands within a sentence. */
  name: string;
  /** The same with its settings. */
  fullName: string;
}

export function descriptorOf(settings: ModelSettings = LINEAR): ModelDescriptor {
  switch (settings.kind) {
    case "linear":
      return { isLinear: true, name: "linear model", fullName: "linear model" };
    case "network": {
      const fullName = `network ${settings.hidden.join(" × ")}, ${settings.activation === "relu" ? "ReLU" : "tanh"}`;
      return { isLinear: false, name: "network", fullName };
    }
  }
}
