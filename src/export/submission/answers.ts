import type { Column } from "../../data/dataset";
import { countWhere } from "../../data/statistics";
import { counted, formatNumber } from "../../math/format";
import { bounds } from "../../math/vector";
import { inFileUnits } from "../../problem/building/logarithms";
import { type Scores, score } from "../../problem/model";
import type { Examples, Labels, Problem } from "../../problem/problem";
import { accuracyOf, chosenOf } from "../../training/targets/outcomes";
import { labelAsWritten } from "./labels";
import { runawaysOf } from "./runaways";

/** What a model's predictions become in a submission. */
export interface Answers {
  /** For each test example: the value that is submitted, or the probabilities. */
  values: Float64Array;
  /** For a target with labels: each as the file writes it, and the one that each example is given. */
  labels: { texts: string[]; chosen: Float64Array } | null;
  /** Against the test file's own answers; null if it has none. */
  score: { key: keyof Scores; value: number } | null;
  notes: string[];
}

interface Given {
  predicted: Float64Array;
  problem: Problem;
  /** The target, in the training table. */
  column: Column;
  test: Examples;
  threshold: number;
}

export const answersFor = (given: Given): Answers =>
  given.problem.labels ? asLabels(given, given.problem.labels) : asValues(given);

function asValues({ predicted, problem, test }: Given): Answers {
  const { sets, settings } = problem;
  const ends = bounds([...bounds(sets.train.y), ...bounds(sets.validation?.y ?? [])]);
  const [[lowest, highest], naive, actual] = [Float64Array.from(ends), test.naive, test.y].map((each) =>
    inFileUnits(settings, each),
  );
  const floor = lowest < 0 ? -Infinity : lowest;
  const values = predicted.map((value, k) => Math.max(floor, Number.isFinite(value) ? value : naive[k]));
  const runaways = runawaysOf(problem, test, predicted);
  for (const k of runaways) values[k] = highest;
  const raised = countWhere(predicted, (value) => value < floor);
  const lost = countWhere(predicted, (value) => !Number.isFinite(value));
  const rmse = score(values, actual)?.rmse;
  return {
    values,
    labels: null,
    score: rmse === undefined ? null : { key: "rmse", value: rmse },
    notes: [
      raised > 0 &&
        `The submission raises ${counted(raised, "prediction")} to ${formatNumber(floor)}, the lowest value in training.`,
      runaways.length > 0 &&
        `The submission lowers ${counted(runaways.length, "prediction")} to ${formatNumber(highest)}, the highest value in training. The model went far above that on ordinary inputs, which a penalty may mend.`,
      lost > 0 &&
        `The submission has the naive guess in place of ${counted(lost, "prediction")} too large to compute.`,
    ].filter((note) => note !== false),
  };
}

function asLabels(
  { predicted, problem, column, test, threshold }: Given,
  { names, outputs }: Labels,
): Answers {
  // "Above 35" has no labels in the file.
  const isThreshold = !problem.settings.classes && typeof problem.settings.positive === "object";
  const texts = isThreshold ? ["0", "1"] : names.map((label) => labelAsWritten(label, column));
  const chosen = chosenOf(predicted, outputs, threshold).map((answer, k) =>
    answer >= 0 ? answer : test.naive[k],
  );
  const accuracy = accuracyOf(chosen, test.y);
  return {
    values: predicted,
    labels: { texts, chosen },
    score: Number.isNaN(accuracy) ? null : { key: "accuracy", value: accuracy },
    notes: [],
  };
}
