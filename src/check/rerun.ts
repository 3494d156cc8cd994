import type { Rows } from "../math/matrix";
import { type Moments, meanProduct } from "../math/moments";
import { onceEach } from "../math/once";
import { square } from "../math/portable";
import type { Work } from "../math/work";
import { MiniBatches } from "../training/batches";
import { Descent } from "../training/descent";
import { hessianOf } from "../training/models/linear/hessian";
import { QuadraticObjective } from "../training/models/linear/quadratic-objective";
import { OneOutput } from "../training/objectives/band-loss";
import type { Loss } from "../training/objectives/losses";
import { type Objective, Penalty, timesMean } from "../training/objectives/objective";
import { RowObjective } from "../training/objectives/row-objective";
import type { Optimizer } from "../training/optimizers/optimizer";
import { batchSize } from "../training/run-settings";
import { lossOfOne } from "./coverage";
import { isFullBatch, type Program, type Ridge, shareFor, type TrainingData, updating } from "./program";

/** What a program can report of an epoch: the loss on all rows at its end, or one made of its batches' losses. */
export type Measure = "whole" | "batchMean" | "rowMean" | "batchSum" | "lastBatch";

/** A loss in its two parts. */
export type Parts = [error: number, penalty: number];

const NO_RIDGE: Ridge = { l2: 0, spans: [] };
const penaltyOf = ({ l2, spans }: Ridge): Penalty => new Penalty(l2, spans);

/** A program trained by the real loop, only as far as is asked, and on past the point where a run is stopped. */
export class Rerun {
  /** Multiply-adds in an epoch. */
  readonly cost: number;
  private readonly descent: Descent;
  private readonly batches?: BatchLosses;
  private readonly elsewhere?: Objective;
  private readonly history = new Map<Measure, number[]>();

  /** `known` holds the losses of a run that the program repeats, which then need no training. */
  constructor(
    readonly program: Program,
    private readonly known: ArrayLike<number> = [],
  ) {
    const { task, run, data, model, share, ridge, reports, turns } = program;
    const train = objectiveOn(data, program, share, ridge);
    const batches = isFullBatch(program) ? undefined : new BatchLosses(program);
    this.batches = batches;
    this.elsewhere = reports.on && objectiveOn(reports.on.data, program, shareFor("mean"), NO_RIDGE);
    this.cost = train.cost + (turns?.length ?? 1) * (batches ?? train).cost;
    const { seed } = task.problem.settings;
    const course = {
      objective: train,
      start: model.start(run.init, seed),
      batches: batches && new MiniBatches(batches, batchSize(run, batches.count), run.shuffle ? seed : null),
    };
    const optimizer = inTurns(program, (weights, gradient) =>
      batches ? batches.repeat(weights, gradient) : train.evaluate(weights, gradient),
    );
    this.descent = new Descent(course, run, undefined, { optimizer, blowUp: Infinity });
    this.record();
  }

  /** Trains as far as it must. After an overflow, every epoch's loss is infinite. */
  *lossAt(epoch: number, measure: Measure): Work<Parts> {
    const { descent, known, program } = this;
    if (measure === "whole" && epoch < known.length && program.ridge.l2 === 0) return [known[epoch], 0];
    if (epoch > descent.epoch) yield* descent.until(epoch, () => this.record());
    const parts = this.history.get(measure) ?? [];
    return epoch > descent.epoch ? [Infinity, 0] : [parts[2 * epoch], parts[2 * epoch + 1]];
  }

  private record(): void {
    const measured = { whole: this.wholeLoss(), ...this.batches?.endEpoch() };
    for (const [measure, parts] of Object.entries(measured) as [Measure, Parts][]) {
      if (!this.history.has(measure)) this.history.set(measure, []);
      this.history.get(measure)?.push(...parts);
    }
  }

  private wholeLoss(): Parts {
    const { weights } = this.descent.update;
    const { data, share, ridge, reports } = this.program;
    const { count } = data.moments;
    const mean = this.elsewhere
      ? this.elsewhere.evaluate(weights) + (reports.on?.plus ?? 0)
      : (this.descent.loss - penaltyOf(ridge).value(weights)) / (share(count) * count);
    return [timesMean(reports.reduction, count) * mean, penaltyOf(reports.ridge).value(weights)];
  }
}

/** Most slips leave the objective as it is, and share its Hessian. */
const quadraticsOn = onceEach((_: Moments) => new Map<string, Objective>());

/** For the squared loss of a linear model the moments are enough, so an epoch visits no row. */
function objectiveOn(
  data: TrainingData,
  { task, model }: Program,
  share: Program["share"],
  ridge: Ridge,
): Objective {
  if (!task.quadratic) return new RowObjective(data.examples, model, task.loss, share, penaltyOf(ridge));
  const { moments } = data;
  const scale = share(moments.count) * moments.count;
  const key = [scale, ridge.l2, ridge.spans[0]?.[0]].join();
  const known = quadraticsOn(moments);
  const withTarget = (j: number): number => scale * meanProduct(moments, j, model.size, false);
  const weights = new Float64Array(model.size);
  const objective =
    known.get(key) ??
    new QuadraticObjective(
      { weights, value: withTarget(model.size), gradient: weights.map((_, j) => -2 * withTarget(j)) },
      hessianOf(moments, scale, ridge.l2, ridge.spans[0]?.[0]),
    );
  known.set(key, objective);
  return objective;
}

function inTurns(
  program: Program,
  differentiate: (weights: Float64Array, into: Float64Array) => void,
): Optimizer {
  const { optimizer, turns } = program;
  if (!turns) return optimizer;
  return updating(program, (update, parameters) => {
    const { weights, gradient, memory } = update;
    for (const span of turns) {
      if (span !== turns[0]) differentiate(weights, gradient);
      const part = (vector: Float64Array): Float64Array => vector.subarray(...span);
      const group = { weights: part(weights), gradient: part(gradient), memory: memory.map(part) };
      optimizer.update({ ...update, ...group }, parameters);
    }
  }).optimizer;
}

/** A loss that adds up the values of the examples whose slopes it is asked for. */
class Tally implements Loss {
  sum = 0;
  /** Answers that stand in for every example's own. */
  forValues?: number;
  forSlopes?: number;

  constructor(private readonly loss: Loss) {}

  value(output: number, actual: number): number {
    return this.loss.value(output, actual);
  }

  slope(output: number, actual: number): number {
    this.sum += this.loss.value(output, this.forValues ?? actual);
    return this.loss.slope(output, this.forSlopes ?? actual);
  }
}

/** Gives the batches' gradients, and notes each batch's loss before its update, as a training loop does. */
class BatchLosses extends RowObjective {
  private latest!: Rows;
  private seen: { size: number; parts: Parts }[] = [];
  private readonly reported: Penalty;

  constructor(
    private readonly program: Program,
    private readonly tally = new Tally(lossOfOne(program.task)),
  ) {
    super(
      program.data.examples,
      program.model,
      new OneOutput(tally),
      program.share,
      penaltyOf(program.ridge),
    );
    this.reported = penaltyOf(program.reports.ridge);
  }

  override batchGradient(weights: Float64Array, rows: Rows, gradient: Float64Array): void {
    this.latest = rows;
    this.tally.sum = 0;
    if (this.program.broadcasts) this.broadcast(rows);
    this.repeat(weights, gradient);
    const size = rows.to - rows.from;
    const error = shareFor(this.program.reports.reduction)(size) * this.tally.sum;
    this.seen.push({ size, parts: [error, this.reported.value(weights)] });
  }

  /** As `broadcastSlips` does with all the rows: the mean answer, and for the squared loss the answers' variance. */
  private broadcast({ order, from, to }: Rows): void {
    const { tally } = this;
    const { task, data, broadcasts } = this.program;
    const { y } = data.examples;
    let sum = 0;
    for (let k = from; k < to; k++) sum += y[order[k]];
    const mean = sum / (to - from);
    tally.forValues = mean;
    if (broadcasts === "both") tally.forSlopes = mean;
    if (task.settings.loss === "squared")
      for (let k = from; k < to; k++) tally.sum += square(y[order[k]] - mean);
  }

  /** The latest batch's gradient at other weights. */
  repeat(weights: Float64Array, gradient: Float64Array): void {
    super.batchGradient(weights, this.latest, gradient);
  }

  /** Before the first epoch there are no batches, and these are NaN. */
  endEpoch(): Record<Exclude<Measure, "whole">, Parts> {
    const { seen } = this;
    this.seen = [];
    const total = (worth: (size: number) => number): Parts =>
      [0, 1].map((k) =>
        seen.reduce((sum, { size, parts }) => sum + worth(size) * parts[k], seen.length > 0 ? 0 : NaN),
      ) as Parts;
    return {
      batchMean: total(() => 1 / seen.length),
      rowMean: total((size) => size / this.program.data.moments.count),
      batchSum: total(() => 1),
      lastBatch: seen.at(-1)?.parts ?? [NaN, NaN],
    };
  }
}
