import { multiply } from "../../../math/matrix";
import { addScaled, mean } from "../../../math/vector";
import type { Work } from "../../../math/work";
import { timesMean } from "../../objectives/objective";
import type { Best, Task } from "../../task";
import { solverFor } from "./optimum";

const MAX_ROUNDS = 400;
const CHECK_EVERY = 10;

/**
 * The lowest point of the task's objective. For the squared loss it is known exactly. For the others it is found
 * by ADMM, which alternates a least-squares fit with shrinking each residual.
 */
export function* findBest(
  task: Pick<Task, "problem" | "moments" | "settings" | "train">,
  leastSquares: Best,
): Work<Best> {
  const { settings, train } = task;
  let best = leastSquares;
  if (settings.loss === "squared") return best;

  const { x, y } = task.problem.sets.train;
  const weights = leastSquares.weights.slice();
  let residuals = addScaled(multiply(x, weights), -1, y);
  const typical = mean(residuals.map(Math.abs));
  if (typical === 0) return best;
  const [corner, slope] = settings.loss === "huber" ? [settings.delta, settings.delta] : [0, 1];
  const stiffness = (corner > 0 ? 0.5 : 2) * (slope / Math.max(typical, corner));
  const solver = solverFor(task, settings.l2, (timesMean(settings.reduction, y.length) * stiffness) / 2);
  const reach = slope / stiffness;
  const dual = new Float64Array(y.length);
  const shortfall = new Float64Array(y.length);

  for (let round = 1, previous = Infinity; round <= MAX_ROUNDS; round++) {
    for (let k = 0; k < y.length; k++) {
      const wanted = residuals[k] + dual[k];
      const pulled = Math.max(-reach, Math.min(reach, (wanted * reach) / (reach + corner)));
      shortfall[k] = dual[k] - 2 * pulled;
      dual[k] = pulled;
    }
    solver.improve(weights, shortfall);
    residuals = addScaled(multiply(x, weights), -1, y);
    yield round / MAX_ROUNDS;
    if (round % CHECK_EVERY > 0) continue;
    const loss = train.evaluate(weights);
    if (loss < best.loss) best = { weights: weights.slice(), loss };
    if (Math.abs(previous - loss) <= 1e-6 * loss) break;
    previous = loss;
  }
  return best;
}
