import { minIndex, range } from "d3-array";
import { roundTo } from "../../../math/format";
import { multiplyTransposed, rowOf } from "../../../math/matrix";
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
const ROWS_AT_ONCE = 8;

/**
 * The L2 that best predicts each training example from all the others, for standardised features and a curvature
 * without L2. No refit is needed: leaving an example out divides its residual by 1 − its leverage, and along the
 * Hessian's eigenvectors both are plain sums.
 */
export function* chooseL2({ sets, settings }: Problem, { spectrum, scale }: Curvature): Work<ChosenL2> {
  const { x, y } = sets.train;
  const count = y.length;
  const centre = settings.intercept ? mean(y) : 0;
  const pulls = spectrum.enter(
    multiplyTransposed(
      x,
      y.map((value) => (value - centre) / count),
    ),
  );
  // Up to a quarter of the steepest curvature, under which a rate that suited stays stable.
  const candidates = logSpace(1e-7 * scale, Math.max(...spectrum.values) / 6, CANDIDATES).map((l2) =>
    roundTo(l2, 1),
  );
  const shrinks = candidates.map((l2) =>
    Float64Array.from(spectrum.values, (value) => scale / (value / 2 + l2)),
  );
  const residual = (along: Float64Array, actual: number, k: number): number => {
    const shrink = shrinks[k];
    let fitted = centre;
    // The sums below shrink the intercept too, and this gives its leverage back.
    let leverage = settings.intercept ? candidates[k] / (scale + candidates[k]) : 0;
    for (let j = 0; j < along.length; j++) {
      const part = along[j] * shrink[j];
      fitted += part * pulls[j];
      leverage += part * along[j];
    }
    return (actual - fitted) / (1 - leverage / count);
  };
  const squares = new Float64Array(CANDIDATES);
  const leftOut = range(0, count, Math.ceil(count / MOST_LEFT_OUT));
  for (let from = 0; from < leftOut.length; from += ROWS_AT_ONCE) {
    const rows = leftOut.slice(from, from + ROWS_AT_ONCE);
    for (const [i, along] of spectrum.enterAll(rows.map((row) => rowOf(x, row))).entries())
      for (let k = 0; k < CANDIDATES; k++) squares[k] += square(residual(along, y[rows[i]], k));
    yield from / leftOut.length;
  }
  const rmses = squares.map((sum) => Math.sqrt(sum / leftOut.length));
  const best = minIndex(rmses);
  return { l2: candidates[best], rmse: rmses[best], without: rmses[0] };
}
