import { deviation, range } from "d3-array";
import type { Matrix } from "../../math/matrix";
import { largestSize, pickColumn } from "../../math/vector";
import { firstInput } from "../../problem/problem";
import { weightAt } from "../models/network/places";
import { predict } from "../predict";
import type { Task } from "../task";
import { sampleOf } from "./slice";

/** Judging which units matter takes no more examples than this. */
const EXAMPLES = 256;

/** What every input and unit gives for each row of `x`, layer by layer. The last holds the predictions. */
export function valuesOf(task: Task, x: Matrix, weights: Float64Array): Float64Array[][] {
  const inputs = range(firstInput(task.problem.settings), x.width).map((j) => pickColumn(x.data, j, x.width));
  const [predicted, { outputs }] = [predict(task, x, weights), task.model];
  return [
    inputs,
    ...(task.model.responses?.(x, weights) ?? []),
    range(outputs).map((k) => pickColumn(predicted, k, outputs)),
  ];
}

export interface Standing {
  /** A layer's units, those that move the next layer most first. */
  order: number[];
  /** The largest weight into the layer, biases aside. */
  reach: number;
}

/** A unit moves the next layer by how much it varies, times the size of the weights that lead from it. */
export function standingsOf(task: Task, shape: number[], weights: Float64Array): Standing[] {
  const values = valuesOf(task, sampleOf(task, EXAMPLES).x, weights);
  const leaving = (layer: number, input: number): number[] =>
    range(shape[layer + 1] ?? 0).map((unit) => weights[weightAt(shape, { layer: layer + 1, unit, input })]);
  return shape.map((count, layer) => {
    const contributions = values[layer].map(
      (each, unit) => (deviation(each) ?? 1) * Math.hypot(...leaving(layer, unit)) || 0,
    );
    const arriving = range(shape[layer - 1] ?? 0).flatMap((input) => leaving(layer - 1, input));
    return {
      order: range(count).sort((a, b) => contributions[b] - contributions[a]),
      reach: layer === 0 ? 0 : largestSize(Float64Array.from(arriving)),
    };
  });
}
