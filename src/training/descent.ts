import { InputError } from "../data/input-error";
import { allRows, type Rows } from "../math/matrix";
import { shuffleInto, uniform } from "../math/random";
import { SLICE, type Work } from "../math/work";
import { type Basis, basisFor } from "./basis";
import { OPTIMIZERS, parametersOf } from "./optimizers";
import type { Optimizer, ParameterName, Update } from "./optimizers/optimizer";
import { batchSize, type RunSettings, updatesPerEpoch } from "./run-settings";
import { rateAfter } from "./schedule";
import type { Task } from "./task";

/** All that is needed to carry on from the end of an epoch. */
export interface Checkpoint {
  epoch: number;
  /** The weights, then each vector of the optimizer's memory, along the run's own axes. */
  state: Float64Array;
}

/** An optimizer whose steps grow with the gradient has diverged once its loss has grown this many times. */
export const BLOW_UP = 1e9;

/** Rows in one stride of stochastic descent. */
const STRIDE = 128;

export function startingWeights(
  { init }: Pick<RunSettings, "init">,
  count: number,
  seed: number,
): Float64Array {
  if (init === "random") return uniform(count, seed);
  if (typeof init === "number") return new Float64Array(count).fill(init);
  if (init.length !== count)
    throw new InputError(`The start lists ${init.length} weights, but the model has ${count}.`);
  return Float64Array.from(init);
}

/** The training loop. It can stop in mid-epoch and go on later with the same result. */
export class Descent {
  epoch = 0;
  /** The objective over all training rows, as of the end of `epoch`. */
  loss = 0;
  diverged = false;
  private readonly start: Float64Array;
  readonly basis: Basis;
  private readonly update: Update;
  private readonly state: Float64Array;
  private readonly optimizer: Optimizer;
  private readonly parameters: Record<ParameterName, number>;
  private readonly size: number;
  /** The latest mini-batch; null when every update sees all the rows. */
  private readonly batch: Rows | null;
  private readonly ceiling: number;

  constructor(
    private readonly task: Task,
    private readonly run: RunSettings,
    from?: Checkpoint,
  ) {
    const { height, width } = task.problem.sets.train.x;
    this.optimizer = OPTIMIZERS[run.optimizer];
    this.parameters = parametersOf(run);
    this.size = batchSize(run, height);
    this.batch = this.size < height ? { ...allRows(height), to: 0 } : null;
    this.state = new Float64Array((1 + this.optimizer.memory.length) * width);
    const part = (index: number): Float64Array => this.state.subarray(index * width, (index + 1) * width);
    const memory = this.optimizer.memory.map((_, index) => part(index + 1));
    this.update = {
      weights: part(0),
      gradient: new Float64Array(width),
      memory,
      rate: run.stages[0].rate,
      count: 0,
    };

    this.start = startingWeights(run, width, task.problem.settings.seed);
    this.basis = basisFor(task, run, this.start);
    this.state.set(this.basis.enter(this.start));
    const first = this.basis.train.evaluate(this.update.weights);
    const growth = this.optimizer.stability && first > 0 ? BLOW_UP * first : Infinity;
    this.ceiling = Math.min(growth, Number.MAX_VALUE);
    if (from) {
      this.state.set(from.state);
      this.epoch = from.epoch;
      this.update.count = from.epoch * updatesPerEpoch(run, height);
    }
    this.measure();
  }

  /** Trains until `epoch` epochs are done or the run diverges. */
  *until(epoch: number, afterEpoch?: () => void): Work<void> {
    while (this.epoch < epoch && !this.diverged) {
      this.trainSlice(epoch, afterEpoch);
      yield this.epoch / epoch;
    }
  }

  /** Makes one update and says whether it ended the epoch. */
  step(): boolean {
    const { batch, update, task } = this;
    this.advance(this.size);
    update.count++;
    // For a full batch, `measure` left the gradient behind.
    if (batch) task.rows.batchGradient(update.weights, batch, update.gradient);
    this.optimizer.update(update, this.parameters);
    return !batch || batch.to === batch.order.length;
  }

  /** NaN without a validation set. */
  validationLoss(): number {
    return this.basis.validation?.evaluate(this.update.weights) ?? NaN;
  }

  /** The weights now, or at one of this run's checkpoints. */
  weights(at?: Checkpoint): Float64Array {
    // Turning there and back would round a start of 0 to 1e-16.
    if ((at?.epoch ?? this.update.count) === 0) return this.start;
    return this.basis.leave((at?.state ?? this.state).subarray(0, this.update.weights.length));
  }

  /** The latest update, with an entry for each weight. */
  describe(): Update {
    const { gradient, memory } = this.update;
    const { leave } = this.basis;
    return { ...this.update, weights: this.weights(), gradient: leave(gradient), memory: memory.map(leave) };
  }

  /** Only meaningful between epochs. */
  checkpoint(): Checkpoint {
    return { epoch: this.epoch, state: this.state.slice() };
  }

  /** Moves on to the next `count` rows. A new epoch first gets its rate and its order. */
  private advance(count: number): void {
    const { batch, run, epoch } = this;
    const startsEpoch = !batch || batch.to === 0;
    if (startsEpoch) this.update.rate = rateAfter(run.stages, epoch);
    if (!batch) return;
    if (startsEpoch && run.shuffle) shuffleInto(batch.order, this.task.problem.settings.seed + epoch + 1);
    batch.from = batch.to;
    batch.to = Math.min(batch.order.length, batch.from + count);
  }

  /** Many steps of plain stochastic descent. It needs no gradient vector, which saves most of the work. */
  private stride(batch: Rows): boolean {
    this.advance(STRIDE);
    this.update.count += batch.to - batch.from;
    this.task.rows.descendByRow(this.update.weights, batch, this.update.rate);
    return batch.to === batch.order.length;
  }

  private trainSlice(epoch: number, afterEpoch?: () => void): void {
    const { batch } = this;
    const strides = batch && this.size === 1 && this.run.optimizer === "gd";
    const batchCost = batch ? (2 * (strides ? STRIDE : this.size) + 2) * this.update.weights.length + 30 : 0;
    for (let spent = 0; spent < SLICE && this.epoch < epoch && !this.diverged; spent += batchCost) {
      const endsEpoch = strides ? this.stride(batch) : this.step();
      if (!endsEpoch) continue;
      this.epoch++;
      if (batch) batch.to = 0;
      this.measure();
      afterEpoch?.();
      spent += this.basis.train.cost;
    }
  }

  private measure(): void {
    this.loss = this.basis.train.evaluate(this.update.weights, this.batch ? undefined : this.update.gradient);
    this.diverged = !(this.loss <= this.ceiling);
  }
}
