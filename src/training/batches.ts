import { allRows, type Rows } from "../math/matrix";
import { shuffleInto } from "../math/random";
import type { RowObjective } from "./objectives/row-objective";
import type { Update } from "./optimizers/optimizer";

/** How a run goes through its objective. */
export interface Batches {
  readonly perEpoch: number;
  /** Gives `update` the gradient of the batch that follows its `count`, and returns the multiply-adds spent. */
  writeGradient(update: Update): number;
}

/** With one batch an epoch there is nothing to do: its gradient came with the loss. */
export const FULL_BATCH: Batches = { perEpoch: 1, writeGradient: () => 0 };

/** Each update sees `size` of the examples: in their own order, or with a `seed` in one drawn anew for each epoch. */
export class MiniBatches implements Batches {
  readonly perEpoch: number;
  private readonly batch: Rows;

  constructor(
    private readonly objective: RowObjective,
    private readonly size: number,
    private readonly seed: number | null,
  ) {
    this.batch = allRows(objective.count);
    this.perEpoch = Math.ceil(objective.count / size);
  }

  writeGradient({ weights, gradient, count }: Update): number {
    this.objective.batchGradient(weights, this.rowsAfter(count), gradient);
    return (2 * this.size + 2) * gradient.length + 30;
  }

  /** The rows of the next batch, or of so many `batches` as far as the epoch's end, after `count` updates. */
  rowsAfter(count: number, batches = 1): Rows {
    const { batch, size, seed, perEpoch } = this;
    const startsEpoch = batch.to === batch.order.length;
    if (startsEpoch && seed !== null) shuffleInto(batch.order, seed + count / perEpoch + 1);
    batch.from = startsEpoch ? 0 : batch.to;
    batch.to = Math.min(batch.order.length, batch.from + batches * size);
    return batch;
  }
}
