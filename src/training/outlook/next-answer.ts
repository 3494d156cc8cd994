import type { Dataset } from "../../data/dataset";
import type { Work } from "../../math/work";
import type { Labels } from "../../problem/problem";
import { predict } from "../predict";
import type { Task } from "../task";
import { startOf } from "./start";

export interface NextAnswer {
  /** The instant or, in a series without times, the row's number. */
  place: number;
  /** Of yes, or of each class. */
  probabilities: Float64Array;
  labels: Labels;
}

/** A forecast's label after the data's end, by the exact solution. Null for a quantity, or without one. */
export function* nextAnswer(dataset: Dataset, { problem, reference }: Task): Work<NextAnswer | null> {
  const { labels, settings } = problem;
  if (!labels || !settings.forecast || !reference) return null;
  const { horizon } = settings.forecast;
  const { inputs, places } = yield* startOf(dataset, problem, horizon);
  const probabilities = predict(
    reference,
    { height: 1, width: inputs.length, data: inputs },
    reference.weights,
  );
  return { place: places[horizon - 1], probabilities, labels };
}
