import { allRows, type Rows } from "../../math/matrix";
import type { Examples, Problem } from "../../problem/problem";
import { BAND, type Model } from "../models/model";
import type { BandLoss } from "./band-loss";
import { type Objective, type Penalised, Penalty, timesMean } from "./objective";

/** The objective by its definition, example by example. It serves every model, every loss and every batch. */
export class RowObjective implements Objective {
  readonly cost: number;
  /** How many examples it has. */
  readonly count: number;
  private readonly everyRow: Rows;
  /** A band's outputs, and then their slopes. */
  private readonly scratch: Float64Array;

  constructor(
    private readonly examples: Examples,
    private readonly model: Model,
    private readonly loss: BandLoss,
    /** What each example's loss is multiplied by, among `count` examples. */
    private readonly shareAmong: (count: number) => number,
    private readonly penalty: Penalty,
  ) {
    this.count = examples.x.height;
    this.cost = 2 * this.count * (model.size + 4);
    this.scratch = new Float64Array(BAND * loss.outputsPerRow);
    this.everyRow = allRows(examples.x.height);
  }

  evaluate(weights: Float64Array, gradient?: Float64Array): number {
    const { examples, model, loss, scratch } = this;
    const { x, y } = examples;
    const share = this.shareAmong(x.height);
    const band = { ...this.everyRow };
    let sum = 0;
    gradient?.fill(0);
    for (; band.from < x.height; band.from = band.to) {
      band.to = Math.min(x.height, band.from + BAND);
      model.forward(x, band, weights, scratch);
      sum = loss.addUp(sum, scratch, y, band, gradient && share);
      if (gradient) model.backward(x, band, weights, scratch, gradient);
    }
    if (gradient) this.penalty.addGradient(weights, 1, gradient);
    return share * sum + this.penalty.value(weights);
  }

  /** Writes the gradient of one batch. */
  batchGradient(weights: Float64Array, { order, from, to }: Rows, gradient: Float64Array): void {
    const { examples, model, loss, scratch } = this;
    const { x, y } = examples;
    const share = this.shareAmong(to - from);
    this.penalty.addGradient(weights, 1, gradient.fill(0));
    for (const band = { order, from, to }; band.from < to; band.from = band.to) {
      band.to = Math.min(to, band.from + BAND);
      model.forward(x, band, weights, scratch);
      loss.leaveSlopes(scratch, y, band, share);
      model.backward(x, band, weights, scratch, gradient);
    }
  }

  /** Stochastic gradient descent, for a model that has a shortcut for it. */
  descendByRow(weights: Float64Array, rows: Rows, rate: number): void {
    const { examples, model, penalty } = this;
    const loss = this.loss.each;
    const share = this.shareAmong(1);
    if (loss)
      model.descendByRow?.({ x: examples.x, y: examples.y, loss, share, penalty }, rows, weights, rate);
  }
}

/** What a model is trained on and watched by. */
export interface Objectives {
  loss: BandLoss;
  penalty: Penalty;
  /** The training objective over batches, and the fastest way to evaluate it over every row. */
  rows: RowObjective;
  train: Objective;
  /** On the training objective's scale, without the penalty. */
  validation?: Objective;
}

export function objectivesOf(
  { sets: { train, validation } }: Problem,
  model: Model,
  loss: BandLoss,
  { reduction, l1, l2 }: Penalised,
): Objectives {
  const penalty = new Penalty(l2, model.penalised, l1);
  const rows = new RowObjective(train, model, loss, (count) => timesMean(reduction, count) / count, penalty);
  const scale = timesMean(reduction, train.y.length);
  return {
    loss,
    penalty,
    rows,
    train: rows,
    validation:
      validation && new RowObjective(validation, model, loss, (count) => scale / count, new Penalty(0, [])),
  };
}
