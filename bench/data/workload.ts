import type { Dataset } from "../../src/data/dataset";
import { completeProblem } from "../../src/experiment/default-problem";
import { finish } from "../../src/math/work";
import { createTask } from "../../src/training/create-task";
import { prepare, type Task } from "../../src/training/task";
import { type ShapeName, settingsFor } from "./shapes";

/** The training that both sides of a comparison do: mean squared error, from zero weights. */
export interface Workload {
  shape: ShapeName;
  optimizer: "gd" | "adagrad";
  batch: "full" | number;
  shuffle: boolean;
  rate: number;
  epochs: number;
  /** Whether the time to get from the data to the first epoch counts. */
  withSetUp: boolean;
}

/** The median time of a whole workload, and the loss that it ends at. */
export interface Timing {
  by: string;
  ms: number;
  loss: number;
}

export function taskOf(dataset: Dataset, shape: ShapeName): Task {
  const { problem, objective } = settingsFor(shape, []);
  return finish(createTask(finish(prepare(dataset, completeProblem(dataset, problem))), objective));
}
