import { range } from "d3-array";
import { contours } from "d3-contour";
import { roundTo } from "../../math/format";
import { rowOf, zeros } from "../../math/matrix";
import { pick } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import type { Examples } from "../../problem/problem";
import { timesMean } from "../objectives/objective";
import { outputsInSlices } from "../predict";
import type { Task } from "../task";
import { type Plane, type Point, weightsAt } from "./plane";

/** The edge of where the loss is below `loss`. A ring inside another is a hole in it. */
export interface Contour {
  loss: number;
  rings: Point[][];
}

export type Sample = Pick<Examples, "x" | "y">;

/** All the training examples or, of more than `most`, that many at even steps. */
export function sampleOf({ problem }: Task, most: number): Sample {
  const { x, y } = problem.sets.train;
  if (y.length <= most) return { x, y };
  const rows = range(most).map((k) => Math.floor((k * y.length) / most));
  const some = zeros(most, x.width);
  for (const [k, row] of rows.entries()) rowOf(some, k).set(rowOf(x, row));
  return { x: some, y: pick(y, rows) };
}

/** The objective, from the outputs that `weights` give on a sample. */
export function objectiveFrom(
  { problem, settings, loss, penalty }: Task,
  { y }: Sample,
  outputs: Float64Array,
  weights: Float64Array,
): number {
  const sum = loss.total(outputs, y);
  const times = timesMean(settings.reduction, problem.sets.train.y.length);
  return (times * sum) / y.length + penalty.value(weights);
}

/** The loss at `side` × `side` points of a plane, along x first, with the window's corners among them. */
export interface Slice {
  x: Point;
  y: Point;
  side: number;
  losses: Float64Array;
}

const SIDE = { least: 13, usual: 25, most: 49 };
const FEWEST_EXAMPLES = 200;
/** An example's loss takes about as long as this many weights do. */
const OVERHEAD = 60;

const placeOf = ([low, high]: Point, step: number, side: number): number =>
  low + ((high - low) * step) / (side - 1);

/** Points a side where a height costs next to nothing. */
const FINE = 145;

/** Of a loss that needs no examples. */
export function* gridOf(lossAt: (point: Point) => number, x: Point, y: Point): Work<Slice> {
  const losses = new Float64Array(FINE * FINE);
  for (let row = 0; row < FINE; row++) {
    for (let column = 0; column < FINE; column++)
      losses[row * FINE + column] = lossAt([placeOf(x, column, FINE), placeOf(y, row, FINE)]);
    yield row / FINE;
  }
  return { x, y, side: FINE, losses };
}

/** `budget` is in multiply-adds. To keep within it, the grid gets coarser, and then the examples fewer. */
export function* sliceOf(
  task: Task,
  plane: Plane,
  x: Point,
  y: Point,
  budget: number,
): Work<Slice & { examples: number }> {
  const affordable = budget / (task.model.size + OVERHEAD);
  const sample = sampleOf(
    task,
    Math.max(FEWEST_EXAMPLES, Math.floor(roundTo(affordable / SIDE.usual ** 2, 1))),
  );
  const examples = sample.y.length;
  const side = Math.max(SIDE.least, Math.min(SIDE.most, Math.floor(Math.sqrt(affordable / examples))));
  const losses = new Float64Array(side * side);
  for (let k = 0; k < losses.length; k++) {
    const weights = weightsAt(plane, [placeOf(x, k % side, side), placeOf(y, Math.floor(k / side), side)]);
    const [from, to] = [k / losses.length, (k + 1) / losses.length];
    const outputs = yield* asPart(outputsInSlices(task.model, sample.x, weights), from, to);
    losses[k] = objectiveFrom(task, sample, outputs, weights);
    yield to;
  }
  return { x, y, side, losses, examples };
}

/** A loss to two digits, unless that would move its contour by much. */
export function roundish(loss: number, lowest: number): number {
  const rounded = roundTo(loss, 2);
  return Math.abs(rounded - loss) < 0.06 * (loss - lowest) ? rounded : loss;
}

/** Contours are traced on a grid this many times as fine, so that a narrow valley does not break into beads. */
const FINER = 4;

/** Catmull–Rom interpolation along each row of a grid. The rows become columns, so twice refines both ways. */
function refined(values: number[], width: number): number[] {
  const height = values.length / width;
  return range((width - 1) * FINER + 1).flatMap((step) => {
    const cell = Math.min(width - 2, Math.floor(step / FINER));
    const t = step / FINER - cell;
    return range(height).map((row) => {
      const at = row * width + cell;
      const [b, c] = [values[at], values[at + 1]];
      const a = cell > 0 ? values[at - 1] : 2 * b - c;
      const d = cell < width - 2 ? values[at + 2] : 2 * c - b;
      return b + (t / 2) * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    });
  });
}

/** For losses above 0, whose logarithm is the smoother to interpolate. */
export function finer({ x, y, side, losses }: Slice): Slice {
  const logOf = (loss: number): number =>
    Math.log(Math.max(Number.MIN_VALUE, loss < Infinity ? loss : Number.MAX_VALUE));
  const logs = refined(refined(Array.from(losses, logOf), side), side);
  return { x, y, side: (side - 1) * FINER + 1, losses: Float64Array.from(logs, Math.exp) };
}

/** From losses to shares of the way up and back: evenly up to about a `quantile` of them, and by their logarithm above. */
export function squeezeOf(
  losses: Float64Array,
  quantile: number,
): { shareOf(loss: number): number; lossAt(share: number): number } {
  const sorted = losses.filter(Number.isFinite).sort();
  const [lowest, knee, highest] = [0, quantile, 0.999].map(
    (share) => sorted[Math.floor(share * sorted.length)],
  );
  const unit = Math.max(knee - lowest, 1e-4 * (highest - lowest)) || 1;
  const top = Math.asinh((highest - lowest) / unit) || 1;
  return {
    shareOf: (loss) => Math.asinh((loss - lowest) / unit) / top,
    lossAt: (share) => lowest + unit * Math.sinh(share * top),
  };
}

const LEVELS = 12;
/** Contours lie closest on the lowest ground, which is this share of it, since runs spend most of their time there. */
const LOW_GROUND = 0.08;

/** By marching squares, which assumes nothing of the shape. From the lowest up. */
export function contoursOfSlice({ x, y, side, losses }: Slice): Contour[] {
  const { shareOf, lossAt } = squeezeOf(losses, LOW_GROUND);
  const levels = range(1, LEVELS + 1).map((level) =>
    roundish(lossAt((level - 0.4) / (LEVELS + 0.6)), lossAt(0)),
  );
  // The library outlines what is above a value. Where there is no ground counts as high.
  const depths = Array.from(losses, (loss) => (Number.isFinite(loss) ? -shareOf(loss) : -2));
  const tracer = contours().size([side, side]);
  return [...new Set(levels.filter((loss) => loss > lossAt(0)))].map((loss) => ({
    loss,
    // It takes each value to lie in the middle of a cell.
    rings: tracer
      .contour(depths, -shareOf(loss))
      .coordinates.flat()
      .map((ring) => ring.map(([a, b]): Point => [placeOf(x, a - 0.5, side), placeOf(y, b - 0.5, side)])),
  }));
}
