import type { Dataset } from "../../data/dataset";
import type { Work } from "../../math/work";
import type { Labels } from "../../problem/problem";
import { predict } from "../predict";
import type { Task } from "../task";
import { startOf } from "./start";

export interface NextAnswer {
  /** The instant or, in a series without times, the row's number. */
  place: number;
  /** Of yes. */
  probability: number;
  labels: Labels;
}

/** A yes-or-no forecast's answer after the data's end, by the exact solution. Null for other problems, or without one. */
export function* nextAnswer(dataset: Dataset, { problem, reference }: Task): Work<NextAnswer | null> {
  const { labels, settings } = problem;
  if (!labels || !settings.forecast || reference.separation === "complete") return null;
  const { horizon } = settings.forecast;
  const { inputs, places } = yield* startOf(dataset, problem, horizon);
  const [probability] = predict(
    reference,
    { height: 1, width: inputs.length, data: inputs },
    reference.weights,
  );
  return { place: places[horizon - 1], probability, labels };
}
