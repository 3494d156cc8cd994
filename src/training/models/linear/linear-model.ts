import { addRows, addRowsInTurn, multiplyRows } from "../../../math/matrix";
import { inOriginalUnits, outputsFor } from "../../../problem/model";
import { columnNames, firstInput, type Problem } from "../../../problem/problem";
import { startingWeights } from "../../start";
import { LINEAR, type Model } from "../model";
import { SoftmaxModel } from "./softmax-model";

/** output = x · w. With an intercept, x starts with a 1, and `baseline` is its best weight alone. */
export function linearModel(problem: Problem, baseline = 0): Model {
  if (outputsFor(problem) > 1) return new SoftmaxModel(problem);
  const { sets, settings, inputs } = problem;
  const size = sets.train.x.width;
  return {
    settings: LINEAR,
    size,
    outputs: 1,
    penalised: [[firstInput(settings), size]],
    weightNames: () => columnNames(problem),
    start: (init, seed) => startingWeights({ init }, size, seed, baseline),
    forward: multiplyRows,
    backward: (x, rows, _weights, slopes, gradient) => addRows(x, rows, slopes, gradient),
    equation: (weights) => inOriginalUnits(weights, inputs),
    descendByRow,
  };
}

/** w ← w − η · g for each row in turn. */
const descendByRow: Model["descendByRow"] = ({ x, y, loss, share, penalty }, rows, start, rate) =>
  addRowsInTurn(x, rows, start, (row, output, weights) => {
    penalty.addGradient(weights, -rate, weights);
    return -rate * share * loss.slope(output, y[row]);
  });
