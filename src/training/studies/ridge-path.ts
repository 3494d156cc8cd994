import { roundTo } from "../../math/format";
import { magnitude, powerOfTen } from "../../math/portable";
import { logSpace } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import type { SetScores } from "../../problem/model";
import { linearModel } from "../models/linear/linear-model";
import { solverFor } from "../models/linear/optimum";
import { type ObjectiveSettings, timesMean } from "../objectives/objective";
import { scoresOf } from "../predict";
import { quantity } from "../targets/quantity";
import type { Prepared } from "../task";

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
): Work<RidgePoint[]> {
  const { problem, moments } = prepared;
  const scale = timesMean(reduction, moments.train.count);
  const { data, width } = moments.train.covariance;
  const largestVariance = Math.max(...Array.from({ length: width - 1 }, (_, j) => data[j * width + j])) || 1;
  const unit = powerOfTen(magnitude(Math.sqrt(10) * scale * largestVariance));
  const lowest = problem.settings.scaling === "standard" ? 1e-6 : 1e-10;
  for (const [k, wanted] of logSpace(lowest * unit, 100 * unit, POINTS).entries()) {
    const l2 = roundTo(wanted, 1);
    const weights = yield* asPart(
      solverFor(prepared, l2, scale).solve(problem.sets.train.y),
      k / POINTS,
      (k + 1) / POINTS,
    );
    into.push({ l2, scores: scoresOf({ problem, model: linearModel(problem), target: quantity }, weights) });
  }
  return into;
}
