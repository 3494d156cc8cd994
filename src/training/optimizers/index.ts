import { adagrad } from "./adagrad";
import { adam } from "./adam";
import { gd } from "./gd";
import { momentum } from "./momentum";
import { nesterov } from "./nesterov";
import type { Optimizer, ParameterName, Parameters, Traits } from "./optimizer";
import { rmsprop } from "./rmsprop";

const all = { gd, momentum, nesterov, adagrad, rmsprop, adam };

export type OptimizerName = keyof typeof all;
export const OPTIMIZERS = all as Record<OptimizerName, Optimizer>;
export const OPTIMIZER_NAMES = Object.keys(all) as OptimizerName[];

export const PARAMETER_SYMBOLS: Record<ParameterName, string> = {
  momentum: "β",
  smoothing: "α",
  beta1: "β₁",
  beta2: "β₂",
  epsilon: "ε",
};

export const traitsOf = (run: { optimizer: OptimizerName }): Traits => OPTIMIZERS[run.optimizer].traits;

export function parametersOf(run: {
  optimizer: OptimizerName;
  parameters: Parameters;
}): Record<ParameterName, number> {
  return { ...OPTIMIZERS[run.optimizer].defaults, ...run.parameters };
}
