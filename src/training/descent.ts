import { SLICE, type Work } from "../math/work";
import { type Basis, plainBasis } from "./basis";
import { type Batches, FullBatch, MiniBatches } from "./batches";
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
  /** The loss above which the run has diverged. */
  ceiling: number;
}

/** An optimizer whose steps grow with the gradient has diverged once its loss has grown this many times. */
export const BLOW_UP = 1e9;

/** What a caller may put in place of the run's own. */
export interface Rules {
  optimizer?: Optimizer;
  blowUp?: number;
  /** As in a sweep, where a slow set-up pays. */
  isOneOfMany?: boolean;
}

/** The training loop: for each batch, a gradient and an update. It can stop in mid-epoch and go on later with the same result. */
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
  private readonly batches: Batches;
  /** The same batches, where they may be taken many at a time. */
  private readonly strides?: MiniBatches;
  private readonly ceiling: number;

  constructor(
    task: Task,
    private readonly run: RunSettings,
    from?: Checkpoint,
    { optimizer = OPTIMIZERS[run.optimizer], blowUp = BLOW_UP, isOneOfMany }: Rules = {},
  ) {
    const { model, quadratic, problem } = task;
    const [height, width] = [problem.sets.train.y.length, model.size];
    this.optimizer = optimizer;
    this.parameters = parametersOf(run);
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

    this.start = model.start(run.init, problem.settings.seed);
    this.basis = quadratic?.basisFor(run, this.start, isOneOfMany) ?? plainBasis(task);
    const size = batchSize(run, height);
    const miniBatches = size < height ? new MiniBatches(task, size, run.shuffle) : undefined;
    this.batches = miniBatches ?? quadratic?.fullBatch(run, this.basis) ?? new FullBatch(task.train, width);
    if (size === 1 && this.optimizer.traits.plain && model.descendByRow) this.strides = miniBatches;

    this.state.set(from?.state ?? this.basis.enter(this.start));
    this.epoch = from?.epoch ?? 0;
    this.update.count = this.epoch * updatesPerEpoch(run, height);
    this.ceiling = from?.ceiling ?? Number.MAX_VALUE;
    this.betweenEpochs();
    if (!from && !optimizer.traits.adaptive && this.loss > 0)
      this.ceiling = Math.min(this.ceiling, blowUp * this.loss);
  }

  /** Trains until `epoch` epochs are done or the run diverges. */
  *until(epoch: number, afterEpoch?: () => void): Work<void> {
    while (this.epoch < epoch && !this.diverged) {
      this.trainSlice(epoch, afterEpoch);
      yield this.epoch / epoch;
    }
  }

  /** Makes one update, on the next batch. */
  step(): void {
    const { update } = this;
    update.gradient = this.batches.nextGradient(update, this.epoch);
    update.count++;
    this.optimizer.update(update, this.parameters);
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
    return { epoch: this.epoch, state: this.state.slice(), ceiling: this.ceiling };
  }

  private trainSlice(epoch: number, afterEpoch?: () => void): void {
    const { batches, strides } = this;
    const budget = batches.cost + SLICE;
    while (batches.cost < budget && this.epoch < epoch && !this.diverged) {
      if (strides) strides.stride(this.update, this.epoch);
      else this.step();
      if (!batches.endsEpoch) continue;
      this.epoch++;
      this.betweenEpochs();
      afterEpoch?.();
    }
  }

  private betweenEpochs(): void {
    this.loss = this.batches.loss(this.update);
    this.diverged = !(this.loss <= this.ceiling);
    this.update.rate = rateAfter(this.run.stages, this.epoch);
  }
}
