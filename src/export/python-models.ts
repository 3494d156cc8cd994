import type { NetworkSettings } from "../training/models/model";
import type { Task } from "../training/task";
import { float, indent } from "./python";

/** A model, said again in NumPy. Its expressions are of the weights `w` and the examples `X`. */
export interface PythonModel {
  name: string;
  definitions: string[][];
  size: string;
  output: string;
  /** The sum of each example's slope times the gradient of its output. */
  gradient(slopes: string): string;
  /** The weights that L2 applies to; and the same with zeros for the rest. */
  penalty: { weights: string; penalisedWeights: string; remark: string };
  random(draw: string): string;
  baseline: string;
}

export function pythonModel(task: Task): PythonModel {
  const { settings } = task.model;
  switch (settings.kind) {
    case "linear":
      return task.model.outputs > 1 ? softmax(task) : linear(task);
    case "network":
      return network(task, settings);
  }
}

const linear = ({ problem, scales }: Task): PythonModel => ({
  name: problem.labels ? "a logistic model" : "a linear model",
  definitions: [],
  size: "X.shape[1]",
  output: "X @ w",
  gradient: (slopes) => `X.T @ (${slopes})`,
  penalty: problem.settings.intercept
    ? {
        weights: "w[1:]",
        penalisedWeights: "np.append(0, w[1:])",
        remark: "  # the intercept is not penalised",
      }
    : { weights: "w", penalisedWeights: "w", remark: "" },
  random: (draw) => draw,
  baseline: `np.append(${float(scales.baseline)}, np.zeros(X.shape[1] - 1))`,
});

const baselineOf = ({ model }: Task): string => {
  const biases = [...model.start("baseline", 0).entries()].filter(([, value]) => value !== 0);
  const [places, values] = [biases.map(([place]) => place), biases.map(([, value]) => float(value))];
  return biases.length > 0
    ? `np.bincount([${places.join(", ")}], [${values.join(", ")}], ${model.size})  # the biases, among zeros`
    : `np.zeros(${model.size})`;
};

/** Where each unit's first weight is its bias. */
const SPARING_BIASES: PythonModel["penalty"] = {
  weights: "w[is_weight]",
  penalisedWeights: "w * is_weight",
  remark: "  # the biases are not penalised",
};

const softmax = (task: Task): PythonModel => ({
  name: "a softmax model",
  definitions: [
    [
      `classes = ${task.model.outputs}  # w has a row of weights for each`,
      ...(task.problem.settings.intercept ? ["is_weight = np.tile(np.arange(X.shape[1]) > 0, classes)"] : []),
    ],
  ],
  size: "classes * X.shape[1]",
  output: "X @ w.reshape(classes, -1).T",
  gradient: (slopes) => `((${slopes}).T @ X).ravel()`,
  penalty: task.problem.settings.intercept ? SPARING_BIASES : linear(task).penalty,
  random: (draw) => draw,
  baseline: baselineOf(task),
});

const ACTIVATIONS: Record<NetworkSettings["activation"], { value: string; slope: string }> = {
  relu: { value: "np.maximum(0, z)", slope: "(a > 0)" },
  tanh: { value: "np.tanh(z)", slope: "(1 - a**2)" },
};

function network(task: Task, { hidden, activation }: NetworkSettings): PythonModel {
  const { problem, model } = task;
  const { value, slope } = ACTIVATIONS[activation];
  const { centre, spread } = model.outputScale ?? { centre: 0, spread: 1 };
  const last =
    model.outputs > 1 ? "last[:, 0] + inputs[-1] @ last[:, 1:].T" : "last[0, 0] + inputs[-1] @ last[0, 1:]";
  const define = (signature: string, body: string[]): string[] => ["", `def ${signature}:`, ...indent(body)];
  return {
    name: "a network",
    definitions: [
      [
        ...(problem.settings.intercept ? ["X = X[:, 1:]  # each unit has a bias of its own"] : []),
        `sizes = [X.shape[1], ${hidden.join(", ")}, ${model.outputs}]`,
        `centre, spread = ${float(centre)}, ${float(spread)}  # the output is centre + spread * the last unit`,
        "# Each layer is a matrix with a row for each unit: its bias, then its weights.",
        "shapes = [(units, 1 + inputs) for inputs, units in zip(sizes, sizes[1:])]",
        "counts = [units * width for units, width in shapes]",
        "is_weight = np.concatenate([np.tile(np.arange(width) > 0, units) for units, width in shapes])",
      ],
      define("layers(w)", [
        "return [part.reshape(shape) for part, shape in zip(np.split(w, np.cumsum(counts)), shapes)]",
      ]),
      define("forward(w, X)", [
        '"""The output, and what went into each layer."""',
        "inputs = [X]",
        "*hidden, last = layers(w)",
        "for W in hidden:",
        ...indent(["z = W[:, 0] + inputs[-1] @ W[:, 1:].T", `inputs.append(${value})`]),
        `return centre + spread * (${last}), inputs`,
      ]),
      define("backward(w, X, slopes)", [
        '"""The chain rule, from the last layer to the first."""',
        "dz, parts = spread * slopes.reshape(len(X), -1), []",
        "for W, a in zip(layers(w)[::-1], forward(w, X)[1][::-1]):",
        ...indent([
          "parts.insert(0, np.column_stack([dz.sum(axis=0), dz.T @ a]).ravel())",
          `dz = (dz @ W[:, 1:]) * ${slope}`,
        ]),
        "return np.concatenate(parts)",
      ]),
    ],
    size: "sum(counts)",
    output: "forward(w, X)[0]",
    gradient: (slopes) => `backward(w, X, ${slopes})`,
    penalty: SPARING_BIASES,
    random: (draw) => `${draw} / np.repeat(np.sqrt(sizes[:-1]), counts)`,
    baseline: baselineOf(task),
  };
}
