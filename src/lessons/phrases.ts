import type { Run } from "../experiment/schema";
import { formatNumber } from "../math/format";
import type { SetScores } from "../problem/model";
import type { OptimizerName } from "../training/optimizers";
import type { Facts } from "./lesson";

// Shorthand for writing lessons.

type RunFacts = Facts["runs"][number];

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

export const verdictOf = ({ curve }: RunFacts): string | undefined => curve.diagnosis?.verdict;

export function lossAt({ curve: { train } }: RunFacts, epoch: number): number | undefined {
  return train.ys[train.xs.indexOf(epoch)];
}

/** RMSE on examples that were not trained on, where there are any. */
export const heldOut = (scores: SetScores): number =>
  (scores.validation ?? scores.test ?? scores.train)?.rmse ?? NaN;

export const heldOutName = (scores: SetScores): string =>
  scores.validation ? "validation" : scores.test ? "test" : "training";

/** Fewer inputs lose fewer examples to missing readings, so two problems may not be judged on the same ones. */
export function otherExamples(now: Facts, before: Facts): string {
  const [was, is] = [before, now].map(({ counts }) => counts.validation ?? counts.test ?? counts.train);
  return was === is
    ? ""
    : ` Mind that the examples differ too: ${n(is)} are complete now, against ${n(was)}.`;
}
