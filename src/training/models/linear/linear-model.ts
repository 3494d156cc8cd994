import { addRows, addRowThenMultiply, multiplyRows } from "../../../math/matrix";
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

/** w ← w − η · g for each row in turn. Each step also predicts the next row. */
const descendByRow: Model["descendByRow"] = (
  { x, y, loss, share, penalty },
  { order, from, to },
  weights,
  rate,
) => {
  const step = -rate * share;
  let output = addRowThenMultiply(x, order[from], 0, order[from], weights);
  for (let k = from; k < to; k++) {
    const times = step * loss.slope(output, y[order[k]]);
    penalty.addGradient(weights, -rate, weights);
    output = addRowThenMultiply(x, order[k], times, order[Math.min(k + 1, to - 1)], weights);
  }
};
