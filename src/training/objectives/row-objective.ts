import { addRows, addRowThenMultiply, multiplyRows, type Rows } from "../../math/matrix";
import { indices } from "../../math/vector";
import type { Examples } from "../../problem/problem";
import type { Loss } from "./losses";
import type { Objective, Penalty } from "./objective";

/** Rows taken at once in a full pass: few enough to still be in cache when their gradient is added. */
const BAND = 64;

/** The objective by its definition, example by example. It serves every loss and every batch. */
export class RowObjective implements Objective {
  readonly cost: number;
  private readonly everyRow: Int32Array;
  private readonly scratch: Float64Array;

  constructor(
    private readonly examples: Examples,
    private readonly loss: Loss,
    /** What each example's loss is multiplied by, among `count` examples. */
    private readonly shareAmong: (count: number) => number,
    private readonly penalty: Penalty,
  ) {
    const { height, width } = examples.x;
    this.cost = 2 * height * (width + 4);
    this.everyRow = indices(height);
    this.scratch = new Float64Array(height);
  }

  evaluate(weights: Float64Array, gradient?: Float64Array): number {
    const {
      examples: { x, y },
      loss,
      scratch,
    } = this;
    const share = this.shareAmong(x.height);
    const band = { order: this.everyRow, from: 0, to: 0 };
    let sum = 0;
    gradient?.fill(0);
    for (; band.from < x.height; band.from = band.to) {
      band.to = Math.min(x.height, band.from + BAND);
      multiplyRows(x, band, weights, scratch);
      for (let k = 0; k < band.to - band.from; k++) {
        const residual = scratch[k] - y[band.from + k];
        sum += loss.value(residual);
        scratch[k] = share * loss.slope(residual);
      }
      if (gradient) addRows(x, band, scratch, gradient);
    }
    if (gradient) this.penalty.addGradient(weights, 1, gradient);
    return share * sum + this.penalty.value(weights);
  }

  /** Writes the gradient of one batch. */
  batchGradient(weights: Float64Array, batch: Rows, gradient: Float64Array): void {
    const {
      examples: { x, y },
      loss,
      scratch,
    } = this;
    const count = batch.to - batch.from;
    const share = this.shareAmong(count);
    multiplyRows(x, batch, weights, scratch);
    for (let k = 0; k < count; k++)
      scratch[k] = share * loss.slope(scratch[k] - y[batch.order[batch.from + k]]);
    this.penalty.addGradient(weights, 1, gradient.fill(0));
    addRows(x, batch, scratch, gradient);
  }

  /** Stochastic gradient descent: w ← w − η · g for each row in turn. Each step also predicts the next row. */
  descendByRow(weights: Float64Array, { order, from, to }: Rows, rate: number): void {
    const { x, y } = this.examples;
    const share = -rate * this.shareAmong(1);
    let prediction = addRowThenMultiply(x, order[from], 0, order[from], weights);
    for (let k = from; k < to; k++) {
      const times = share * this.loss.slope(prediction - y[order[k]]);
      this.penalty.addGradient(weights, -rate, weights);
      prediction = addRowThenMultiply(x, order[k], times, order[Math.min(k + 1, to - 1)], weights);
    }
  }
}
