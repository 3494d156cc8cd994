import { type Basis, plainBasis } from "./basis";
import { MiniBatches } from "./batches";
import { type Checkpoint, type Course, Descent, type Rules } from "./descent";
import { traitsOf } from "./optimizers";
import type { Update } from "./optimizers/optimizer";
import { batchSize, type RunSettings } from "./run-settings";
import { startingWeights } from "./start";
import type { SurfaceTask } from "./surfaces/surface-task";
import { type AnyTask, isSurface, type Task } from "./task";

/** Rows in one stride of stochastic descent. */
const STRIDE = 256;

interface Route extends Omit<Course, "objective"> {
  basis: Basis;
  /** The batches, where they may be taken many at a time. */
  strides?: { batches: MiniBatches; task: Task };
}

function onData(task: Task, run: RunSettings): Route {
  const { model, rows, quadratic } = task;
  const { seed } = task.problem.settings;
  const start = model.start(run.init, seed);
  const basis = quadratic?.basisFor(run, start) ?? plainBasis(task);
  const size = batchSize(run, rows.count);
  if (size === rows.count) return { basis, start, batches: quadratic?.fullBatch(run, basis) };
  const batches = new MiniBatches(rows, size, run.shuffle ? seed : null);
  const canStride = size === 1 && traitsOf(run).plain && model.descendByRow;
  return { basis, start, batches, ...(canStride && { strides: { batches, task } }) };
}

const onSurface = (task: SurfaceTask, run: RunSettings): Route => ({
  basis: plainBasis(task),
  start: startingWeights(run, 2, 0),
  highest: task.highest,
});

/** A run on a task, by whichever shortcut the task has for it. */
export class TaskDescent extends Descent {
  readonly basis: Basis;
  private readonly start: Float64Array;
  private readonly strides: Route["strides"];

  constructor(task: AnyTask, run: RunSettings, from?: Checkpoint, rules?: Rules) {
    const { basis, start, strides, ...course } = isSurface(task) ? onSurface(task, run) : onData(task, run);
    super({ ...course, objective: basis.train, start: basis.enter(start) }, run, from, rules);
    this.basis = basis;
    this.start = start;
    this.strides = strides;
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
  protected override advance(most: number): void {
    const { strides, update } = this;
    if (!strides) {
      this.step();
      return;
    }
    const rows = strides.batches.rowsAfter(update.count, Math.min(most, STRIDE));
    strides.task.rows.descendByRow(update.weights, rows, update.rate);
    update.count += rows.to - rows.from;
    this.spent += 2 * STRIDE * (update.weights.length + 8);
  }
}
