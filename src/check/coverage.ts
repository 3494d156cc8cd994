import { InputError } from "../data/input-error";
import { listed } from "../math/format";
import type { Loss } from "../training/objectives/losses";
import type { ObjectiveSettings } from "../training/objectives/objective";
import type { Task } from "../training/task";

const LOSSES = ["squared", "absolute", "huber", "log"];

export const ONE_OUTPUT_ONLY =
  "Check my code does not cover “Which one?”. It covers “How much?” and yes or no.";

/** `Rerun` takes one output for each example. */
export function lossOfOne({ loss }: Task): Loss {
  if (!loss.each) throw new InputError(ONE_OUTPUT_ONLY);
  return loss.each;
}

/** Names what `Rerun` can repeat, so that a loss or a penalty added elsewhere is refused until it is taught here. */
export function refuseUncovered({ loss, delta, reduction, l2, tuned, ...others }: ObjectiveSettings): void {
  const uncovered = Object.entries(others).flatMap(([name, value]) => (value ? name.toUpperCase() : []));
  if (!LOSSES.includes(loss)) uncovered.push(`the ${loss} loss`);
  if (uncovered.length > 0)
    throw new InputError(`Check my code does not cover problems with ${listed(uncovered)}.`);
}
