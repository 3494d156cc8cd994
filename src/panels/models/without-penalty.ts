import type { Setup } from "../../experiment/schema";
import type { PenaltyName } from "../../training/objectives/objective";

/** A curve is the same whichever of its points is in use, so a click does not compute it again. */
export const withoutPenalty = (
  { problem, objective: { tuned, ...objective } }: Setup,
  name: PenaltyName,
): Setup => ({
  problem,
  objective: { ...objective, [name]: 0 },
});
