import { least, sum } from "d3-array";
import { judgedSet } from "../../problem/model";
import { predict } from "../predict";
import { chosenOf, confusionOf } from "../targets/outcomes";
import type { Fitted } from "./held-out";

export interface MissedAnswer {
  answer: string;
  count: number;
  caught: number;
  caughtByNaive: number;
}

/** An answer is rare below this part of an even share: a quarter of the examples, for yes or no. */
const RARE = 0.5;

/** Accuracy flatters a model that catches under half of a rare answer, or less of it than the naive guess does. */
export function missedAnswer({ task, weights, threshold }: Fitted): MissedAnswer | undefined {
  const { labels } = task.problem;
  if (!labels) return undefined;
  const { names, outputs } = labels;
  const [, { x, y, naive }] = judgedSet(task.problem);
  const [own, guess] = [chosenOf(predict(task, x, weights), outputs, threshold), naive].map((chosen) =>
    confusionOf(chosen, y, names.length),
  );
  const evenShare = sum(own.flat()) / names.length;
  const missed = names
    .map((answer, k) => ({ answer, count: sum(own[k]), caught: own[k][k], caughtByNaive: guess[k][k] }))
    .filter(
      ({ count, caught, caughtByNaive }) =>
        count < RARE * evenShare && caught < Math.max(count / 2, caughtByNaive),
    );
  return least(missed, ({ count, caught }) => caught - count);
}
