export interface ObjectiveSettings {
  loss: "squared" | "absolute" | "huber" | "log";
  /** Where the Huber loss turns from a parabola into a line. */
  delta: number;
  reduction: "mean" | "half-mean" | "sum";
  l1: number;
  l2: number;
  /** The penalties whose values tuning found, and finds again when the task changes. Left out if there is none. */
  tuned?: PenaltyName[];
}

export const PENALTIES = ["l1", "l2"] as const;
export type PenaltyName = (typeof PENALTIES)[number];

/** All that an exact solution needs to know of the objective. */
export type Penalised = Pick<ObjectiveSettings, "reduction" | PenaltyName>;

/** A penalty may be "auto", to have it tuned. */
export type ObjectiveChange = Partial<
  Omit<ObjectiveSettings, PenaltyName> & Record<PenaltyName, number | "auto">
>;

/** A penalty that is given a number is no longer tuned. One that is "auto" keeps its value until `tunePenalties`. */
export function changeObjective(objective: ObjectiveSettings, change: ObjectiveChange): ObjectiveSettings {
  const { l1, l2, tuned: listed, ...rest } = { ...objective, ...change };
  const tuned = PENALTIES.filter(
    (name) =>
      change[name] === "auto" || (listed?.includes(name) && (change.tuned || change[name] === undefined)),
  );
  return {
    ...rest,
    l1: l1 === "auto" ? objective.l1 : l1,
    l2: l2 === "auto" ? objective.l2 : l2,
    ...(tuned.length > 0 && { tuned }),
  };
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

/** The penalties as they weigh against the mean loss of `count` examples. */
export function perExample({ reduction, l1, l2 }: Penalised, count: number): Record<PenaltyName, number> {
  const times = timesMean(reduction, count);
  return { l1: l1 / times, l2: l2 / times };
}

/** The weights from one index up to, but not including, another. */
export type Span = [from: number, to: number];

/** l2 · Σw² + l1 · Σ|w|, over some of the weights. The slope of |w| is taken to be 0 at 0. */
export class Penalty {
  constructor(
    readonly l2: number,
    private readonly spans: Span[],
    readonly l1 = 0,
  ) {}

  value(weights: Float64Array): number {
    const { l1, l2 } = this;
    if (l1 === 0 && l2 === 0) return 0;
    let [squares, sizes] = [0, 0];
    for (const [from, to] of this.spans)
      for (let j = from; j < to; j++) {
        squares += weights[j] * weights[j];
        sizes += Math.abs(weights[j]);
      }
    // 0 times an overflow would be no number.
    return (l2 && l2 * squares) + (l1 && l1 * sizes);
  }

  /** `into` may be the weights themselves. */
  addGradient(weights: Float64Array, factor: number, into: Float64Array): void {
    if (this.l1 === 0 && this.l2 === 0) return;
    const [times, pull] = [2 * this.l2 * factor, this.l1 * factor];
    for (const span of this.spans) {
      const to = span[1];
      if (pull === 0) for (let j = span[0]; j < to; j++) into[j] += times * weights[j];
      else for (let j = span[0]; j < to; j++) into[j] += times * weights[j] + pull * Math.sign(weights[j]);
    }
  }

  addedTo(objective: Objective): Objective {
    return {
      cost: objective.cost,
      evaluate: (weights, gradient) => {
        const value = objective.evaluate(weights, gradient);
        if (gradient) this.addGradient(weights, 1, gradient);
        return value + this.value(weights);
      },
    };
  }
}
