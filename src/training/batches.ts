import { allRows, type Rows } from "../math/matrix";
import { shuffleInto } from "../math/random";
import type { Objective } from "./objectives/objective";
import type { Update } from "./optimizers/optimizer";
import type { Task } from "./task";

/** How a run goes through its training examples. */
export interface Batches {
  /** Multiply-adds spent so far. */
  readonly cost: number;
  /** Whether the latest batch was its epoch's last. True at the start. */
  readonly endsEpoch: boolean;
  /** Moves on to the next batch of the epoch that follows `epoch`, and gives its gradient. */
  nextGradient(update: Update, epoch: number): Float64Array;
  /** The objective over all training rows. */
  loss(update: Update): number;
}

/** Every update sees all the rows. */
export class FullBatch implements Batches {
  readonly endsEpoch = true;
  cost = 0;
  /** One evaluation gives both the loss and the gradient, so they are kept until the weights move. */
  private readonly known: { count: number; loss: number; gradient: Float64Array };

  constructor(
    private readonly objective: Objective,
    size: number,
  ) {
    this.known = { count: -1, loss: NaN, gradient: new Float64Array(size) };
  }

  loss(update: Update): number {
    return this.evaluated(update).loss;
  }

  nextGradient(update: Update): Float64Array {
    return this.evaluated(update).gradient;
  }

  private evaluated({ weights, count }: Update): FullBatch["known"] {
    const { known, objective } = this;
    if (known.count !== count) {
      known.loss = objective.evaluate(weights, known.gradient);
      known.count = count;
      this.cost += objective.cost;
    }
    return known;
  }
}

/** Rows in one stride of stochastic descent. */
const STRIDE = 128;

/** Each update sees `size` of the rows, in an order that may be drawn anew for each epoch. */
export class MiniBatches implements Batches {
  cost = 0;
  private readonly batch: Rows;
  private readonly gradient: Float64Array;

  constructor(
    private readonly task: Task,
    private readonly size: number,
    private readonly shuffle: boolean,
  ) {
    this.batch = allRows(task.moments.train.count);
    this.gradient = new Float64Array(task.model.size);
  }

  get endsEpoch(): boolean {
    return this.batch.to === this.batch.order.length;
  }

  loss({ weights }: Update): number {
    this.cost += this.task.train.cost;
    return this.task.train.evaluate(weights);
  }

  nextGradient({ weights }: Update, epoch: number): Float64Array {
    this.task.rows.batchGradient(weights, this.next(this.size, epoch), this.gradient);
    return this.gradient;
  }

  /** Many updates of plain descent, a row each. They need no gradient vector, which saves most of the work. */
  stride(update: Update, epoch: number): void {
    const rows = this.next(STRIDE, epoch);
    this.task.rows.descendByRow(update.weights, rows, update.rate);
    update.count += rows.to - rows.from;
  }

  private next(count: number, epoch: number): Rows {
    const { batch, endsEpoch } = this;
    if (endsEpoch && this.shuffle) shuffleInto(batch.order, this.task.problem.settings.seed + epoch + 1);
    batch.from = endsEpoch ? 0 : batch.to;
    batch.to = Math.min(batch.order.length, batch.from + count);
    this.cost += (2 * count + 2) * this.gradient.length + 30;
    return batch;
  }
}
