import { bisector } from "d3-array";
import type { Work } from "../math/work";
import type { Basis } from "./basis";
import type { Checkpoint } from "./descent";
import { type RunSettings, sharedEpochs, totalEpochs, updatesPerEpoch } from "./run-settings";
import type { SurfaceTask } from "./surfaces/surface-task";
import { type AnyTask, isSurface, type Task } from "./task";
import { TaskDescent } from "./task-descent";

export interface Mark extends Checkpoint {
  /** NaN without a validation set. */
  validation: number;
}

export type Status = "training" | "finished" | "diverged";

export type AnyTrace = Trace<AnyTask>;

export const isOnSurface = (trace: AnyTrace): trace is Trace<SurfaceTask> => isSurface(trace.task);

const byEpoch = bisector((mark: Mark) => mark.epoch);

/**
 * A run with its history: the loss after every epoch, and the full state at a bounded number of marks.
 * Any other epoch is replayed, exactly, from the mark before it.
 */
export class Trace<Of extends AnyTask = Task> {
  readonly total: number;
  readonly marks: Mark[] = [];
  private readonly history: Float64Array;
  private readonly descent: TaskDescent;
  /** Up to here every epoch is a mark: marks are cheap beside small models and slow epochs. */
  private readonly dense: number;
  private nextMark = 0;
  /** The epochs that the earlier trace had trained and that this run shares. Training up to them is quick. */
  readonly inherited: number;

  /** It starts from what it has in common with an `earlier` trace, which changes none of its numbers. */
  constructor(
    readonly task: Of,
    readonly run: RunSettings,
    earlier?: AnyTrace,
  ) {
    this.total = totalEpochs(run.stages);
    this.history = new Float64Array(this.total + 1);
    const size = isSurface(task) ? 2 : task.model.size;
    this.dense = size <= 16 || (size <= 1001 && updatesPerEpoch(run, task.scales.examples) > 1) ? 1000 : 0;
    this.inherited = earlier?.task === task ? sharedEpochs(run, earlier.run, earlier.epoch) : 0;
    this.descent = new TaskDescent(
      task,
      run,
      earlier && this.inherited > 0 ? this.inherit(earlier) : undefined,
    );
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
    return this.descent.until(Math.min(Math.ceil(epoch), this.total), () => this.record());
  }

  weightsOf(mark: Mark): Float64Array {
    return this.descent.weights(mark);
  }

  /** A separate descent, standing after so many epochs, which may have a fraction, or after all that are trained. */
  *replayTo(epoch: number): Work<TaskDescent> {
    const reached = Math.min(epoch, this.epoch);
    const replay = new TaskDescent(this.task, this.run, this.marks[byEpoch.right(this.marks, reached) - 1]);
    yield* replay.until(reached);
    return replay;
  }

  private record(): void {
    const { epoch, loss } = this.descent;
    this.history[epoch] = loss;
    if (epoch < this.nextMark && this.status === "training") return;
    this.marks.push({ ...this.descent.checkpoint(), validation: this.descent.validationLoss() });
    this.nextMark = this.markAfter(epoch);
  }

  /** Marks lie at the same epochs however long the run. Their spacing is odd, so a zigzag is seen on both sides. */
  private markAfter(epoch: number): number {
    return epoch + (epoch < this.dense ? 1 : (epoch / 50) | 1);
  }

  /** Takes over the history before the last regular mark that the two share, and gives that mark to start from. */
  private inherit({ marks, history }: AnyTrace): Mark {
    let k = 0;
    while (marks[k + 1]?.epoch === this.markAfter(marks[k].epoch) && marks[k + 1].epoch <= this.inherited)
      this.marks.push(marks[k++]);
    this.history.set(history.subarray(0, marks[k].epoch));
    return marks[k];
  }
}
