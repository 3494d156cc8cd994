import { InputError } from "../../data/input-error";
import type { Setup } from "../../experiment/schema";
import type { Matrix } from "../../math/matrix";
import { onceEach } from "../../math/once";
import type { Work } from "../../math/work";
import { axesOf, designAt } from "../../problem/axes";
import type { Problem } from "../../problem/problem";
import { predict } from "../../training/predict";
import { Memo } from "../memo";
import type { Context, RunRef, Weights } from "../workspace";

/** `count` evenly spaced values, in the file's units, with both ends among them. */
export interface GridAxis {
  from: number;
  to: number;
  count: number;
}

export interface SurfaceParams {
  setup: Setup;
  /** Null for the linear model's exact solution. */
  run: RunRef | null;
  /** Null follows the run to its end. */
  epoch: number | null;
  /** One for each of the overview's `axes`. */
  grid: GridAxis[];
}

/** It has predictions for each point of the grid, along the first axis first. */
export interface Surface {
  grid: GridAxis[];
  /** Values or probabilities, as many for each point as the model has outputs. */
  predictions: Float64Array;
}

function pointsOf(grid: GridAxis[]): Float64Array[] {
  const length = grid.reduce((product, { count }) => product * count, 1);
  return grid.map(({ from, to, count }, axis) => {
    const place = (k: number): number => (axis === 0 ? k % count : Math.floor(k / grid[0].count));
    return Float64Array.from({ length }, (_, k) => from + ((to - from) * place(k)) / (count - 1 || 1));
  });
}

/** A drag changes only the weights, so a grid's design matrix is built once. */
const designs = onceEach((_: Problem) => new Memo<Matrix>(3));

export const designOver = (problem: Problem, grid: GridAxis[]): Work<Matrix> =>
  designs(problem).get(grid, () => designAt(problem, pointsOf(grid)));

/** A model's predictions over its one or two features: a fitted curve, an S-curve or a boundary. */
export function* surface(
  { workspace, preview }: Context<Surface>,
  { setup, run, epoch, grid }: SurfaceParams,
): Work<Surface> {
  const cache = yield* workspace.cacheFor(setup);
  const { task } = cache;
  if (grid.length === 0 || grid.length !== axesOf(task.problem).length)
    throw new InputError("Predictions can be drawn over one or two numeric features only.");
  const x = yield* designOver(task.problem, grid);
  const surfaceOf = ({ predictor, weights }: Weights): Surface => ({
    grid,
    predictions: predict(predictor, x, weights),
  });
  if (run && epoch === null) {
    const trace = yield* cache.trace(run);
    preview(() => surfaceOf({ predictor: task, weights: trace.weightsOf(trace.latest) }));
  }
  return surfaceOf(yield* cache.weightsOf(run, epoch));
}
