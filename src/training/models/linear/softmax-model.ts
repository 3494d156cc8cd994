import { range } from "d3-array";
import { allocate, copy } from "../../../math/heap";
import type { Matrix, Rows } from "../../../math/matrix";
import { addProduct, transposed, type View, viewOf } from "../../../math/product";
import { outputsFor } from "../../../problem/model";
import { columnNames, firstInput, type Problem } from "../../../problem/problem";
import type { Span } from "../../objectives/objective";
import type { RunSettings } from "../../run-settings";
import { startingWeights } from "../../start";
import { baselinesOf } from "../baselines";
import { BAND, LINEAR, type Model } from "../model";

/** A weighted sum for each class: Z = X · Wᵀ. The weights are listed class by class. */
export class SoftmaxModel implements Model {
  readonly settings = LINEAR;
  readonly outputs: number;
  readonly size: number;
  readonly penalised: Span[];
  private readonly width: number;
  /** The rows of the last `forward`, and room to gather them. */
  private band: View;
  private readonly gathered: Float64Array;

  constructor(private readonly problem: Problem) {
    const { width } = problem.sets.train.x;
    this.width = width;
    this.outputs = outputsFor(problem);
    this.size = this.outputs * width;
    this.penalised = range(0, this.size, width).map((at) => [at + firstInput(problem.settings), at + width]);
    this.gathered = allocate(BAND * width);
    this.band = viewOf(this.gathered, 0, width);
  }

  forward(x: Matrix, rows: Rows, weights: Float64Array, outputs: Float64Array): void {
    const count = rows.to - rows.from;
    this.band = this.take(x, rows);
    const z = viewOf(outputs.fill(0, 0, count * this.outputs), count, this.outputs);
    addProduct(this.band, transposed(viewOf(weights, this.outputs, this.width)), z);
  }

  /** ∂W = ∂Zᵀ · X */
  backward(
    _x: Matrix,
    _rows: Rows,
    _weights: Float64Array,
    slopes: Float64Array,
    gradient: Float64Array,
  ): void {
    const { band, outputs, width } = this;
    addProduct(transposed(viewOf(slopes, band.height, outputs)), band, viewOf(gradient, outputs, width));
  }

  start(init: RunSettings["init"], seed: number): Float64Array {
    const weights = startingWeights({ init }, this.size, seed);
    if (init === "baseline")
      for (const [k, baseline] of baselinesOf(this.problem, 0).entries()) weights[k * this.width] = baseline;
    return weights;
  }

  weightNames(): string[] {
    const columns = columnNames(this.problem);
    return this.problem.labels?.names.flatMap((name) => columns.map((column) => `${column} → ${name}`)) ?? [];
  }

  /** Rows that follow one another are used where they lie. */
  private take({ data, width }: Matrix, { order, from, to }: Rows): View {
    let next = from + 1;
    while (next < to && order[next] === order[next - 1] + 1) next++;
    if (next >= to) return viewOf(data, to - from, width, order[from] * width);
    for (let k = from; k < to; k++) copy(data, order[k] * width, width, this.gathered, (k - from) * width);
    return viewOf(this.gathered, to - from, width);
  }
}
