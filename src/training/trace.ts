import { bisector } from "d3-array";
import type { Work } from "../math/work";
import type { Basis } from "./basis";
import { type Checkpoint, Descent } from "./descent";
import { type RunSettings, totalEpochs, updatesPerEpoch } from "./run-settings";
import type { Task } from "./task";

export interface Mark extends Checkpoint {
  /** NaN without a validation set. */
  validation: number;
}

export type Status = "training" | "finished" | "diverged";

const byEpoch = bisector((mark: Mark) => mark.epoch);

/**
 * A run with its history: the loss after every epoch, and the full state at a bounded number of marks.
 * Any other epoch is replayed, exactly, from the mark before it.
 */
export class Trace {
  readonly total: number;
  readonly marks: Mark[] = [];
  private readonly history: Float64Array;
  private readonly descent: Descent;
  /** Up to here every epoch is a mark: marks are cheap beside small models and slow epochs. */
  private readonly dense: number;
  private nextMark = 0;

  constructor(
    readonly task: Task,
    readonly run: RunSettings,
  ) {
    const { height, width } = task.problem.sets.train.x;
    this.total = totalEpochs(run.stages);
    this.history = new Float64Array(this.total + 1);
    this.descent = new Descent(task, run);
    this.dense = width <= 16 || updatesPerEpoch(run, height) > 1 ? 1000 : 40;
    this.record();
  }

  get epoch(): number {
    return this.descent.epoch;
  }

  get status(): Status {
    return this.descent.diverged ? "diverged" : this.epoch === this.total ? "finished" : "training";
  }

  /** The axes along which the marks hold their state. */
  get basis(): Basis {
    return this.descent.basis;
  }

  /** `losses[e]` is the objective after e epochs. */
  get losses(): Float64Array {
    return this.history.subarray(0, this.epoch + 1);
  }

  /** The newest epoch whose state is at hand; the last epoch once the run is over. */
  get latest(): Mark {
    return this.marks[this.marks.length - 1];
  }

  train(epoch = this.total): Work<void> {
    return this.descent.until(Math.min(epoch, this.total), () => this.record());
  }

  weightsOf(mark: Mark): Float64Array {
    return this.descent.weights(mark);
  }

  /** A separate descent, standing at the end of `epoch` (or of the last epoch trained so far). */
  *replayTo(epoch: number): Work<Descent> {
    const reached = Math.min(epoch, this.epoch);
    const replay = new Descent(this.task, this.run, this.marks[byEpoch.right(this.marks, reached) - 1]);
    yield* replay.until(reached);
    return replay;
  }

  private record(): void {
    const { epoch, loss } = this.descent;
    this.history[epoch] = loss;
    if (epoch < this.nextMark && this.status === "training") return;
    this.marks.push({ ...this.descent.checkpoint(), validation: this.descent.validationLoss() });
    // Odd spacing, so that a run that zigzags is seen on both sides.
    this.nextMark = epoch + (epoch < this.dense ? 1 : Math.min(epoch / 16, this.total / 100) | 1);
  }
}
