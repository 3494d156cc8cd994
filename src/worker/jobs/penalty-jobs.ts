import type { Setup } from "../../experiment/schema";
import type { Work } from "../../math/work";
import type { ObjectiveSettings, PenaltyName } from "../../training/objectives/objective";
import {
  type PenaltyCurve,
  penaltyCurve,
  type WeightPath,
  weightPath,
} from "../../training/penalties/curves";
import { tunePenalties } from "../../training/penalties/tune-penalty";
import { effectiveObjective } from "../../training/targets/target";
import type { Context } from "../workspace";

export function* tunedObjective(
  { workspace }: Context<ObjectiveSettings>,
  { problem, objective, model }: Setup,
): Work<ObjectiveSettings> {
  return yield* tunePenalties(yield* workspace.prepared(problem), objective, model);
}

export function* errorByPenalty(
  { workspace, preview }: Context<PenaltyCurve>,
  { setup: { problem, objective }, name }: { setup: Setup; name: PenaltyName },
): Work<PenaltyCurve> {
  const curve: PenaltyCurve = { points: [], best: null };
  preview(() => curve);
  return yield* penaltyCurve(
    yield* workspace.prepared(problem),
    effectiveObjective(problem, objective),
    name,
    curve,
  );
}

export function* weightsByL1(
  { workspace, preview }: Context<WeightPath>,
  { problem, objective }: Setup,
): Work<WeightPath> {
  const path: WeightPath = { names: [], points: [] };
  preview(() => path);
  return yield* weightPath(yield* workspace.prepared(problem), effectiveObjective(problem, objective), path);
}
