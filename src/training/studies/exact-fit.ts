import type { Conditioning } from "../../math/least-squares";
import type { Work } from "../../math/work";
import type { SetScores } from "../../problem/model";
import { linearModel } from "../models/linear/linear-model";
import type { Penalised } from "../objectives/objective";
import { scoresOf } from "../predict";
import type { Target } from "../targets/target";
import type { Prepared } from "../task";

export interface Fit {
  /** Null where there is no fit to score: the classes can be separated, or the run diverged. */
  scores: SetScores | null;
  /** Where it is ill-conditioned, the scores are of an approximate solution. */
  conditioning?: Conditioning;
}

/** The linear model's exact solution, scored. */
export function* exactFit(prepared: Prepared, target: Target, objective: Penalised): Work<Fit> {
  const { problem } = prepared;
  const { weights, conditioning, separation } = yield* target.solve(prepared, objective);
  const predictor = { problem, model: linearModel(problem), target };
  return { scores: separation === "complete" ? null : scoresOf(predictor, weights), conditioning };
}
