import { least } from "d3-array";
import type { Run } from "../experiment/schema";
import { formatNumber } from "../math/format";
import type { SetScores } from "../problem/model";
import type { OptimizerName } from "../training/optimizers";
import { wordPoint } from "../training/surfaces/wording";
import type { Facts, RaceFacts, RunFacts, Step } from "./lesson";

// Shorthand for writing lessons.

export const n = (value: number | null | undefined, digits = 3): string => formatNumber(value, digits);

export const run = (
  optimizer: OptimizerName,
  rate: number | "auto",
  epochs: number,
  more: Partial<Run> = {},
): Partial<Run> => ({
  optimizer,
  stages: [{ rate, epochs }],
  ...more,
});

/** The last stage's rate, as tuned if it was left to tuning. */
export const rateOf = ({ curve: { stages } }: RunFacts): number => stages[stages.length - 1].rate;

export const isTuned = ({ stages }: RunFacts): boolean => stages.every(({ rate }) => rate === "auto");

export const verdictOf = ({ curve }: RunFacts): string | undefined => curve.diagnosis?.kind;

/** The epoch from which the run stays over the finish line; Infinity if it does not. */
export const arrivalOf = ({ curve }: RunFacts): number => curve.arrival?.epoch ?? Infinity;

/** Where on a surface the run is. */
export const placeOf = ({ snapshot }: RunFacts): string =>
  wordPoint(Array.from(snapshot.weights, (weight) => Math.round(100 * weight) / 100 || 0));

export function lossAt({ curve: { train } }: RunFacts, epoch: number): number | undefined {
  return train.ys[train.xs.indexOf(epoch)];
}

/** RMSE on examples that were not trained on, where there are any. */
export const heldOut = (scores: SetScores): number =>
  (scores.validation ?? scores.test ?? scores.train)?.rmse ?? NaN;

/** The run with the lowest `loss`. */
export const leader = ({ runs }: Facts, loss: (run: RunFacts) => number): RunFacts =>
  least(runs, loss) ?? runs[0];

/** A step's goal, for one that asks the learner to watch the runs to their end. */
export const playing = {
  point: ["play"],
  free: ["cursor"],
  isDone: ({ cursor }) => cursor === null,
  solution: { view: { cursor: null } },
} satisfies Partial<Step<RaceFacts>>;
