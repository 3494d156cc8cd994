import { expm1 } from "../../math/exponential";
import { isLogTarget } from "../../problem/building/logarithms";
import { type Scores, score } from "../../problem/model";
import { mapSets, type Problem } from "../../problem/problem";
import { quantity } from "./quantity";
import type { Target } from "./target";

function scoreLogs(outputs: Float64Array, actual: Float64Array): Scores | null {
  const [asLogs, turnedBack] = [score(outputs, actual), score(outputs.map(expm1), actual.map(expm1))];
  return asLogs && { ...turnedBack, rmsle: asLogs.rmse };
}

/** A quantity that is learnt as ln(1 + value). Predictions and scores are turned back into the file's units. */
const logarithm: Target = {
  ...quantity,
  metrics: quantity.metrics.toSpliced(1, 0, { key: "rmsle", label: "RMSLE" }),
  predictions: (outputs) => outputs.map(expm1),
  score: scoreLogs,
  scoreGuess: scoreLogs,
  scoreNaive: ({ sets }) => mapSets(sets, ({ naive, y }) => scoreLogs(naive, y)),
};

export const quantityOf = ({ settings }: Problem): Target => (isLogTarget(settings) ? logarithm : quantity);
