import { minIndex, range } from "d3-array";
import { roundTo } from "../../../math/format";
import { multiplyTransposed, rowOf } from "../../../math/matrix";
import { square } from "../../../math/portable";
import { dot, logSpace, mean } from "../../../math/vector";
import type { Work } from "../../../math/work";
import type { Problem } from "../../../problem/problem";
import type { Curvature } from "./curvature";

export interface ChosenL2 {
  l2: number;
  /** Cross-validated, with that L2 and with next to none. */
  rmse: number;
  without: number;
}

const CANDIDATES = 25;
const MOST_LEFT_OUT = 2000;

/**
 * The L2 that best predicts each training example from all the others, for standardised features and a curvature
 * without L2. No refit is needed: leaving an example out divides its residual by 1 − its leverage, and along the
 * axes that make the Hessian tridiagonal both are quick to find.
 */
export function* chooseL2({ sets, settings }: Problem, { spectrum, scale }: Curvature): Work<ChosenL2> {
  const { x, y } = sets.train;
  const count = y.length;
  const centre = settings.intercept ? mean(y) : 0;
  const { tridiagonal } = spectrum;
  const pulls = tridiagonal.enter(
    multiplyTransposed(
      x,
      y.map((value) => (value - centre) / count),
    ),
  );
  // Up to a quarter of the steepest curvature, under which a rate that suited stays stable.
  const candidates = logSpace(1e-7 * scale, Math.max(...spectrum.values) / 6, CANDIDATES).map((l2) =>
    roundTo(l2, 1),
  );
  const fits = candidates.map((l2) => {
    const solve = tridiagonal.halfSolver(2 * l2);
    // The products below shrink the intercept too, and this gives its leverage back.
    return { solve, pull: solve(pulls), given: settings.intercept ? l2 / (scale + l2) : 0 };
  });
  const squares = new Float64Array(CANDIDATES);
  const leftOut = range(0, count, Math.ceil(count / MOST_LEFT_OUT));
  for (const row of leftOut) {
    const along = tridiagonal.enter(rowOf(x, row));
    for (const [k, { solve, pull, given }] of fits.entries()) {
      const part = solve(along);
      const fitted = centre + 2 * scale * dot(part, pull);
      const leverage = (given + 2 * scale * dot(part, part)) / count;
      squares[k] += square((y[row] - fitted) / (1 - leverage));
    }
    yield row / count;
  }
  const rmses = squares.map((sum) => Math.sqrt(sum / leftOut.length));
  const best = minIndex(rmses);
  return { l2: candidates[best], rmse: rmses[best], without: rmses[0] };
}
