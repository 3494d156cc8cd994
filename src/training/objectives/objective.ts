export interface ObjectiveSettings {
  loss: "squared" | "absolute" | "huber" | "log";
  /** Where the Huber loss turns from a parabola into a line. */
  delta: number;
  reduction: "mean" | "half-mean" | "sum";
  l2: number;
}

/** The function that training minimises, over a whole set of examples. */
export interface Objective {
  /** Multiply-adds in one evaluation. */
  readonly cost: number;
  /** The objective at `weights`. Writes its gradient too, when given somewhere to put it. */
  evaluate(weights: Float64Array, gradient?: Float64Array): number;
}

/** The reduced loss of `count` examples, as a multiple of their mean loss. */
export function timesMean(reduction: ObjectiveSettings["reduction"], count: number): number {
  return reduction === "sum" ? count : reduction === "half-mean" ? 0.5 : 1;
}

/** The weights from one index up to, but not including, another. */
export type Span = [from: number, to: number];

/** The L2 penalty on some of the weights. */
export class Penalty {
  constructor(
    readonly l2: number,
    private readonly spans: Span[],
  ) {}

  value(weights: Float64Array): number {
    if (this.l2 === 0) return 0;
    let sum = 0;
    for (const [from, to] of this.spans) for (let j = from; j < to; j++) sum += weights[j] * weights[j];
    return this.l2 * sum;
  }

  addGradient(weights: Float64Array, factor: number, into: Float64Array): void {
    if (this.l2 === 0) return;
    const times = 2 * this.l2 * factor;
    for (const span of this.spans)
      for (let j = span[0], to = span[1]; j < to; j++) into[j] += times * weights[j];
  }
}
