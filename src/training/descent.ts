import { SLICE, type Work } from "../math/work";
import { type Batches, FULL_BATCH } from "./batches";
import type { Objective } from "./objectives/objective";
import { OPTIMIZERS, parametersOf } from "./optimizers";
import type { Optimizer, ParameterName, Update } from "./optimizers/optimizer";
import type { RunSettings } from "./run-settings";
import { rateAfter } from "./schedule";

/** What to minimise, from where, and how much of it each update sees: all, unless `batches` are given. */
export interface Course {
  objective: Objective;
  start: Float64Array;
  batches?: Batches;
  /** The size of a large loss, where the starting one may be no guide to that. */
  highest?: number;
}

/** All that is needed to carry on from the end of an epoch. */
export interface Checkpoint {
  epoch: number;
  /** The weights, then each vector of the optimizer's memory, along the run's own axes. */
  state: Float64Array;
  /** The size of loss beyond which the run has diverged. */
  ceiling: number;
}

/** An optimizer whose steps grow with the gradient has diverged once its loss has grown this many times. */
export const BLOW_UP = 1e9;

/** What a caller may put in place of the run's own. */
export interface Rules {
  optimizer?: Optimizer;
  blowUp?: number;
}

/** The training loop: for each batch, a gradient and an update. It can stop in mid-epoch and go on later with the same result. */
export class Descent {
  epoch = 0;
  /** The whole objective, as of the end of `epoch`. */
  loss = 0;
  diverged = false;
  /** The weights and the optimizer's memory as they are now. */
  readonly update: Update;
  /** Multiply-adds since the last pause. */
  protected spent = 0;
  private readonly objective: Objective;
  private readonly batches: Batches;
  private readonly state: Float64Array;
  private readonly optimizer: Optimizer;
  private readonly parameters: Record<ParameterName, number>;
  private readonly ceiling: number;

  constructor(
    { objective, start, batches = FULL_BATCH, highest = 0 }: Course,
    private readonly run: Pick<RunSettings, "optimizer" | "parameters" | "stages">,
    from?: Checkpoint,
    { optimizer = OPTIMIZERS[run.optimizer], blowUp = BLOW_UP }: Rules = {},
  ) {
    const size = start.length;
    this.objective = objective;
    this.batches = batches;
    this.optimizer = optimizer;
    this.parameters = parametersOf(run);
    this.state = new Float64Array((1 + optimizer.memory.length) * size);
    this.state.set(from?.state ?? start);
    this.epoch = from?.epoch ?? 0;
    const part = (index: number): Float64Array => this.state.subarray(index * size, (index + 1) * size);
    this.update = {
      weights: part(0),
      gradient: new Float64Array(size),
      memory: optimizer.memory.map((_, index) => part(index + 1)),
      rate: run.stages[0].rate,
      count: this.epoch * batches.perEpoch,
    };
    this.ceiling = from?.ceiling ?? Number.MAX_VALUE;
    this.betweenEpochs();
    const large = Math.max(Math.abs(this.loss), highest);
    if (!from && !optimizer.traits.adaptive && large > 0)
      this.ceiling = Math.min(this.ceiling, blowUp * large);
  }

  /** Trains until `epoch` epochs are done or the run diverges. A fraction stops it at the nearest update. */
  *until(epoch: number, afterEpoch?: () => void): Work<void> {
    const count = Math.round(epoch * this.batches.perEpoch);
    while (this.update.count < count && !this.diverged) {
      this.trainSlice(count, afterEpoch);
      yield this.epoch / epoch;
    }
  }

  /** The epochs done, with a fraction in mid-epoch. */
  get reached(): number {
    return this.update.count / this.batches.perEpoch;
  }

  /** The whole objective as of now, which in mid-epoch has to be measured. */
  trainingLoss(): number {
    return this.reached === this.epoch ? this.loss : this.objective.evaluate(this.update.weights);
  }

  /** Makes one update, on the next batch. */
  step(): void {
    const { update } = this;
    this.spent += this.batches.writeGradient(update);
    update.count++;
    this.optimizer.update(update, this.parameters);
  }

  /** Only meaningful between epochs. */
  checkpoint(): Checkpoint {
    return { epoch: this.epoch, state: this.state.slice(), ceiling: this.ceiling };
  }

  /** Makes from one to `most` updates, and none of the next epoch's. */
  protected advance(_most: number): void {
    this.step();
  }

  private trainSlice(count: number, afterEpoch?: () => void): void {
    for (this.spent = 0; this.spent < SLICE && this.update.count < count && !this.diverged; ) {
      this.advance(count - this.update.count);
      if (this.update.count < (this.epoch + 1) * this.batches.perEpoch) continue;
      this.epoch++;
      this.betweenEpochs();
      afterEpoch?.();
    }
  }

  private betweenEpochs(): void {
    const { objective, update } = this;
    this.loss = objective.evaluate(update.weights, this.batches.perEpoch === 1 ? update.gradient : undefined);
    this.spent += objective.cost;
    this.diverged = !(Math.abs(this.loss) <= this.ceiling);
    update.rate = rateAfter(this.run.stages, this.epoch);
  }
}
