import type { Dataset } from "../../src/data/dataset";
import { completeProblem } from "../../src/experiment/default-problem";
import { finish } from "../../src/math/work";
import { createTask } from "../../src/training/create-task";
import { LINEAR, type ModelSettings } from "../../src/training/models/model";
import { prepare, type Task } from "../../src/training/task";
import { type ShapeName, settingsFor } from "./shapes";

/** The training that both sides of a comparison do: the mean loss, from zero weights or a network's random start. */
export interface Workload {
  shape: ShapeName;
  optimizer: "gd" | "adagrad";
  batch: "full" | number;
  shuffle: boolean;
  rate: number;
  epochs: number;
  /** Whether the time to get from the data to the first epoch counts. */
  withSetUp: boolean;
  /** The ReLU units in a network's one hidden layer. Left out, the model is linear. */
  units?: number;
}

/** The median time of a whole workload, and the loss that it ends at. */
export interface Timing {
  by: string;
  ms: number;
  loss: number;
}

export function taskOf(dataset: Dataset, { shape, units }: Pick<Workload, "shape" | "units">): Task {
  const { problem, objective } = settingsFor(shape, []);
  const model: ModelSettings = units ? { kind: "network", hidden: [units], activation: "relu" } : LINEAR;
  return finish(createTask(finish(prepare(dataset, completeProblem(dataset, problem))), objective, model));
}
