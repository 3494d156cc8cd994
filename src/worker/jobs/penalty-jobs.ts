import type { Setup } from "../../experiment/schema";
import type { Work } from "../../math/work";
import type { ObjectiveSettings } from "../../training/objectives/objective";
import { tunePenalties } from "../../training/penalties/tune-penalty";
import type { Context } from "../workspace";

export function* tunedObjective(
  { workspace }: Context<ObjectiveSettings>,
  { problem, objective, model }: Setup,
): Work<ObjectiveSettings> {
  return yield* tunePenalties(yield* workspace.prepared(problem), objective, model);
}
