import type { Rows } from "../math/matrix";
import { type Moments, meanProduct } from "../math/moments";
import { onceEach } from "../math/once";
import { square } from "../math/portable";
import type { Work } from "../math/work";
import { Descent } from "../training/descent";
import { hessianOf } from "../training/models/linear/hessian";
import { QuadraticObjective } from "../training/models/linear/quadratic-objective";
import type { Loss } from "../training/objectives/losses";
import { type Objective, Penalty, timesMean } from "../training/objectives/objective";
import { RowObjective } from "../training/objectives/row-objective";
import type { Optimizer } from "../training/optimizers/optimizer";
import { type Data, isFullBatch, type Program, type Ridge, shareFor, updating } from "./program";

/** What a program can report of an epoch: the loss on all rows at its end, or one made of its batches' losses. */
export type Measure = "whole" | "batchMean" | "rowMean" | "batchSum" | "lastBatch";

/** A loss in its two parts. */
export type Parts = [error: number, penalty: number];

const NO_RIDGE: Ridge = { l2: 0, spans: [] };
const penaltyOf = ({ l2, spans }: Ridge): Penalty => new Penalty(l2, spans);

/** How many weights, over all epochs, a rerun may keep in place of losses. */
const MOST_KEPT = 10_000;

/** A program trained by the real loop, only as far as is asked, and on past the point where a run is stopped. */
export class Rerun {
  /** Multiply-adds in an epoch. */
  readonly cost: number;
  private readonly descent: Descent;
  private readonly train: Objective;
  private readonly batches?: BatchLosses;
  private readonly elsewhere?: Objective;
  private readonly history = new Map<Measure, number[]>();
  /** A loss from the rows is dear, and few that are passed on the way are ever asked for. Their weights wait here. */
  private readonly passed = new Map<number, Float64Array>();
  private goal = 0;

  /** `known` holds the losses of a run that the program repeats, which then need no training. */
  constructor(
    readonly program: Program,
    private readonly known: ArrayLike<number> = [],
  ) {
    const { task, run, data, model, share, ridge, reports, turns } = program;
    const train = objectiveOn(data, program, share, ridge);
    const batches = isFullBatch(program) ? undefined : new BatchLosses(program);
    this.train = train;
    this.batches = batches;
    this.elsewhere = reports.on && objectiveOn(reports.on.data, program, shareFor("mean"), NO_RIDGE);
    this.cost = train.cost + (turns?.length ?? 1) * (batches ?? train).cost;
    const slopes = task.quadratic ? train : slopesOf(program);
    const changed = {
      ...task,
      problem: { ...task.problem, sets: { train: data.examples } },
      moments: { train: data.moments },
      model,
      train: {
        cost: train.cost,
        evaluate: (weights: Float64Array, gradient?: Float64Array) =>
          (this.isPassing() ? slopes : train).evaluate(weights, gradient),
      },
      rows: batches ?? task.rows,
      validation: undefined,
      quadratic: undefined,
    };
    const optimizer = inTurns(program, (weights, gradient) =>
      batches ? batches.repeat(weights, gradient) : slopes.evaluate(weights, gradient),
    );
    this.descent = new Descent(changed, run, undefined, { optimizer, blowUp: Infinity });
    this.record();
  }

  /** Trains as far as it must. After an overflow, every epoch's loss is infinite. */
  *lossAt(epoch: number, measure: Measure): Work<Parts> {
    const { descent, known, program, passed } = this;
    if (measure === "whole" && epoch < known.length && program.ridge.l2 === 0) return [known[epoch], 0];
    this.goal = epoch;
    if (epoch > descent.epoch) yield* descent.until(epoch, () => this.record());
    const weights = measure === "whole" && passed.get(epoch);
    if (weights) {
      passed.delete(epoch);
      this.note(epoch, measure, this.wholeLoss(weights));
      yield 1;
    }
    const parts = this.history.get(measure) ?? [];
    return epoch > descent.epoch ? [Infinity, 0] : [parts[2 * epoch], parts[2 * epoch + 1]];
  }

  private isPassing(): boolean {
    const { task, model } = this.program;
    // The descent asks for the loss at the start while it is still being made.
    const epoch = this.descent?.epoch ?? 0;
    return !task.quadratic && (epoch === 0 || (epoch < this.goal && epoch * model.size < MOST_KEPT));
  }

  private record(): void {
    const { epoch, loss } = this.descent;
    const weights = this.descent.weights();
    if (this.isPassing()) this.passed.set(epoch, weights.slice());
    else this.note(epoch, "whole", this.wholeLoss(weights, loss));
    for (const [measure, parts] of Object.entries(this.batches?.endEpoch() ?? {}))
      this.note(epoch, measure as Measure, parts);
  }

  private note(epoch: number, measure: Measure, [error, penalty]: Parts): void {
    const parts = this.history.get(measure) ?? [];
    this.history.set(measure, parts);
    parts[2 * epoch] = error;
    parts[2 * epoch + 1] = penalty;
  }

  /** What is reported at these weights. `descended` is the objective there, if that is known. */
  private wholeLoss(weights: Float64Array, descended?: number): Parts {
    const { data, share, ridge, reports } = this.program;
    const { count } = data.moments;
    const mean = this.elsewhere
      ? this.elsewhere.evaluate(weights) + (reports.on?.plus ?? 0)
      : ((descended ?? this.train.evaluate(weights)) - penaltyOf(ridge).value(weights)) /
        (share(count) * count);
    return [timesMean(reports.reduction, count) * mean, penaltyOf(reports.ridge).value(weights)];
  }
}

/** Slips that make the same program share its training. */
export const rerunOf = onceEach((program: Program) => new Rerun(program));

/** The very same gradient, without the work of a loss. Its value tells only whether the numbers have overflowed. */
function slopesOf({ task: { loss }, data, model, share, ridge }: Program): Objective {
  const valueless: Loss = { value: () => 0, slope: (output, actual) => loss.slope(output, actual) };
  const rows = new RowObjective(data.examples, model, valueless, share, penaltyOf(ridge));
  return {
    cost: rows.cost,
    evaluate(weights, gradient) {
      if (gradient) rows.evaluate(weights, gradient);
      return weights.every(Number.isFinite) ? 0 : Infinity;
    },
  };
}

/** Most slips leave the objective as it is, and share its Hessian. */
const quadraticsOn = onceEach((_: Moments) => new Map<string, Objective>());

/** For the squared loss of a linear model the moments are enough, so an epoch visits no row. */
function objectiveOn(data: Data, { task, model }: Program, share: Program["share"], ridge: Ridge): Objective {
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
    private readonly tally = new Tally(program.task.loss),
  ) {
    super(program.data.examples, program.model, tally, program.share, penaltyOf(program.ridge));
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
