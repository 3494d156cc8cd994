import { addRows, addRowsInTurn, multiplyRows } from "../../../math/matrix";
import { inOriginalUnits } from "../../../problem/model";
import { firstInput, type Problem } from "../../../problem/problem";
import { startingWeights } from "../../start";
import { LINEAR, type Model } from "../model";

/** output = x · w. With an intercept, x starts with a 1, and `baseline` is its best weight alone. */
export function linearModel({ sets, inputs, settings }: Problem, baseline = 0): Model {
  const size = sets.train.x.width;
  return {
    settings: LINEAR,
    size,
    penalised: [[firstInput(settings), size]],
    weightNames: () => [...(settings.intercept ? ["intercept"] : []), ...inputs.map(({ label }) => label)],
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
