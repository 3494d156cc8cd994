import { InputError } from "../data/input-error";
import { listed } from "../math/format";
import type { ObjectiveSettings } from "../training/objectives/objective";

const LOSSES = ["squared", "absolute", "huber", "log"];

/** Names what `Rerun` can repeat, so that a loss or a penalty added elsewhere is refused until it is taught here. */
export function refuseUncovered({ loss, delta, reduction, l2, tuned, ...others }: ObjectiveSettings): void {
  const uncovered = Object.entries(others).flatMap(([name, value]) => (value ? name.toUpperCase() : []));
  if (!LOSSES.includes(loss)) uncovered.push(`the ${loss} loss`);
  if (uncovered.length > 0)
    throw new InputError(`Check my code does not cover problems with ${listed(uncovered)}.`);
}
