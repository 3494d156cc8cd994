import { OPTIMIZER_NAMES, type OptimizerName } from "../../src/training/optimizers";
import type { Runs } from "./shapes";

/** Stable on every generated shape. */
export const RATE = 0.005;

export const runOf = (optimizer: OptimizerName, rate = RATE, epochs = 1000): Runs[number] => ({
  optimizer,
  stages: [{ rate, epochs }],
});

export const TWO_RUNS: Runs = [runOf("gd"), runOf("adagrad", 1)];
export const EVERY_OPTIMIZER: Runs = OPTIMIZER_NAMES.map((name) => runOf(name));
export const EIGHT_RUNS: Runs = [...EVERY_OPTIMIZER, runOf("adagrad", 1), runOf("adam", 0.1)];
