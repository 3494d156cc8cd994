import { minIndex } from "d3-array";
import { roundTo } from "../../../math/format";
import { multiply, multiplyTransposed, rowOf } from "../../../math/matrix";
import { square } from "../../../math/portable";
import { logSpace, mean } from "../../../math/vector";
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
 * Hessian's eigenvectors both are plain sums.
 */
export function* chooseL2({ sets, settings }: Problem, { spectrum, scale }: Curvature): Work<ChosenL2> {
  const { x, y } = sets.train;
  const count = y.length;
  const centre = settings.intercept ? mean(y) : 0;
  const pulls = multiply(
    spectrum.vectors,
    multiplyTransposed(
      x,
      y.map((value) => (value - centre) / count),
    ),
  );
  // Up to a quarter of the steepest curvature, under which a rate that suited stays stable.
  const candidates = logSpace(1e-7 * scale, Math.max(...spectrum.values) / 6, CANDIDATES).map((l2) =>
    roundTo(l2, 1),
  );
  const squares = new Float64Array(CANDIDATES);
  const stride = Math.ceil(count / MOST_LEFT_OUT);
  for (let row = 0; row < count; row += stride) {
    const along = multiply(spectrum.vectors, rowOf(x, row));
    for (const [k, l2] of candidates.entries()) {
      // The sums below shrink the intercept too, and this gives its leverage back.
      let [fitted, leverage] = [centre, settings.intercept ? l2 / (scale + l2) : 0];
      for (let j = 0; j < along.length; j++) {
        const part = (along[j] * scale) / (spectrum.values[j] / 2 + l2);
        fitted += part * pulls[j];
        leverage += part * along[j];
      }
      squares[k] += square((y[row] - fitted) / (1 - leverage / count));
    }
    yield row / count;
  }
  const rmses = squares.map((sum) => Math.sqrt(sum / Math.ceil(count / stride)));
  const best = minIndex(rmses);
  return { l2: candidates[best], rmse: rmses[best], without: rmses[0] };
}
