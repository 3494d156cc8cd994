import { roundTo } from "../../math/format";
import { magnitude, powerOfTen } from "../../math/portable";
import { logSpace } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import type { SetScores } from "../../problem/model";
import { type ObjectiveSettings, timesMean } from "../objectives/objective";
import type { Target } from "../targets/target";
import type { Prepared } from "../task";
import { exactFit } from "./exact-fit";

export interface RidgePoint {
  l2: number;
  scores: SetScores;
}

const POINTS = 17;

/** Scores the exact ridge solution from an L2 too small to matter up to one that flattens the model. */
export function* ridgePath(
  prepared: Prepared,
  reduction: ObjectiveSettings["reduction"],
  into: RidgePoint[],
  target: Target,
): Work<RidgePoint[]> {
  const { problem, moments } = prepared;
  const scale = timesMean(reduction, moments.train.count);
  const { data, width } = moments.train.covariance;
  const largestVariance = Math.max(...Array.from({ length: width - 1 }, (_, j) => data[j * width + j])) || 1;
  const unit = powerOfTen(magnitude(Math.sqrt(10) * scale * largestVariance));
  const lowest = problem.settings.scaling === "standard" ? 1e-6 : 1e-10;
  for (const [k, wanted] of logSpace(lowest * unit, 100 * unit, POINTS).entries()) {
    const l2 = roundTo(wanted, 1);
    const { scores } = yield* asPart(
      exactFit(prepared, target, { reduction, l1: 0, l2 }),
      k / POINTS,
      (k + 1) / POINTS,
    );
    if (scores) into.push({ l2, scores });
  }
  return into;
}
