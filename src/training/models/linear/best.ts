import { multiply } from "../../../math/matrix";
import { addScaled, mean } from "../../../math/vector";
import { immediately, type Work } from "../../../math/work";
import { timesMean } from "../../objectives/objective";
import { Lasso } from "../../penalties/lasso";
import type { Best, Task } from "../../task";
import { solverFor } from "./optimum";

type Solvable = Pick<Task, "problem" | "moments" | "settings" | "train">;

const MAX_ROUNDS = 400;
const CHECK_EVERY = 10;

/**
 * The lowest point of the task's objective. For the squared loss it is known exactly. For the others it is found
 * by ADMM, which alternates a least-squares fit with shrinking each residual.
 */
export function* findBest(task: Solvable, leastSquares: Best): Work<Best> {
  const { settings, train } = task;
  let best = leastSquares;
  if (settings.loss === "squared") return best;

  const { x, y } = task.problem.sets.train;
  let weights: Float64Array = leastSquares.weights;
  let residuals = addScaled(multiply(x, weights), -1, y);
  const typical = mean(residuals.map(Math.abs));
  if (typical === 0) return best;
  const [corner, slope] = settings.loss === "huber" ? [settings.delta, settings.delta] : [0, 1];
  const stiffness = (corner > 0 ? 0.5 : 2) * (slope / Math.max(typical, corner));
  const refit = refitterFor(task, (timesMean(settings.reduction, y.length) * stiffness) / 2);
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
    weights = yield* refit(weights, shortfall);
    residuals = addScaled(multiply(x, weights), -1, y);
    yield round / MAX_ROUNDS;
    if (round % CHECK_EVERY > 0) continue;
    const loss = train.evaluate(weights);
    if (loss < best.loss) best = { weights, loss };
    if (Math.abs(previous - loss) <= 1e-6 * loss) break;
    previous = loss;
  }
  return best;
}

/** The penalised least-squares fit to what some weights leave unexplained, where the mean square counts `scale` times. */
function refitterFor(
  task: Solvable,
  scale: number,
): (from: Float64Array, shortfall: Float64Array) => Work<Float64Array> {
  const { problem, moments, settings } = task;
  if (settings.l1 > 0) {
    const lasso = new Lasso(moments.train, problem.settings.intercept, settings.l2 / scale);
    return (from, shortfall) => lasso.improve(settings.l1 / scale, from, problem.sets.train.x, shortfall);
  }
  const solver = solverFor(task, settings.l2, scale);
  return (from, shortfall) =>
    immediately(() => {
      const weights = from.slice();
      solver.improve(weights, shortfall);
      return weights;
    });
}
