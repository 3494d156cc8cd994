import { type Basis, plainBasis } from "./basis";
import { MiniBatches } from "./batches";
import { type Checkpoint, Descent, type Rules } from "./descent";
import { traitsOf } from "./optimizers";
import type { Update } from "./optimizers/optimizer";
import { batchSize, type RunSettings } from "./run-settings";
import type { Task } from "./task";

/** Rows in one stride of stochastic descent. */
const STRIDE = 256;

/** A run on a task's examples, by whichever shortcut the task has for it. */
export class TaskDescent extends Descent {
  readonly basis: Basis;
  private readonly start: Float64Array;
  /** The batches, where they may be taken many at a time. */
  private readonly strides?: MiniBatches;

  constructor(
    private readonly task: Task,
    run: RunSettings,
    from?: Checkpoint,
    rules?: Rules,
  ) {
    const { model, rows, quadratic } = task;
    const { seed } = task.problem.settings;
    const start = model.start(run.init, seed);
    const basis = quadratic?.basisFor(run, start) ?? plainBasis(task);
    const size = batchSize(run, rows.count);
    const miniBatches =
      size < rows.count ? new MiniBatches(rows, size, run.shuffle ? seed : null) : undefined;
    const batches = miniBatches ?? quadratic?.fullBatch(run, basis);
    super({ objective: basis.train, start: basis.enter(start), batches }, run, from, rules);
    this.basis = basis;
    this.start = start;
    if (size === 1 && traitsOf(run).plain && model.descendByRow) this.strides = miniBatches;
  }

  /** NaN without a validation set. */
  validationLoss(): number {
    return this.basis.validation?.evaluate(this.update.weights) ?? NaN;
  }

  /** The weights now, or at one of this run's checkpoints. */
  weights(at?: Checkpoint): Float64Array {
    // Turning there and back would round a start of 0 to 1e-16.
    if ((at?.epoch ?? this.update.count) === 0) return this.start;
    const { weights } = this.update;
    return this.basis.leave(at ? at.state.subarray(0, weights.length) : weights);
  }

  /** The latest update, with an entry for each weight. */
  describe(): Update {
    const { gradient, memory } = this.update;
    const { leave } = this.basis;
    return { ...this.update, weights: this.weights(), gradient: leave(gradient), memory: memory.map(leave) };
  }

  /** Plain descent, a row at a time, needs no gradient vector, which saves most of the work. */
  protected override advance(): void {
    const { strides, update } = this;
    if (!strides) {
      this.step();
      return;
    }
    const rows = strides.rowsAfter(update.count, STRIDE);
    this.task.rows.descendByRow(this.task.loss, update.weights, rows, update.rate);
    update.count += rows.to - rows.from;
    this.spent += 2 * STRIDE * (update.weights.length + 8);
  }
}
