import { InputError } from "../../data/input-error";
import { isSame } from "../../experiment/same";
import type { Setup } from "../../experiment/schema";
import { asPart, type Work } from "../../math/work";
import { questionOf } from "../../problem/problem";
import { contest, type HeldOut, heldOutOf } from "../../training/diagnosis/held-out";
import { type Context, type RunRef, Workspace } from "../workspace";

/** A run at an epoch, or with no run the exact solution. */
export interface Contender {
  setup: Setup;
  run: RunRef | null;
  epoch: number | null;
}

/** Two models' errors on the examples that both held out. */
export interface Comparison {
  measure: string;
  count: number;
  /** Whether those are all that either held out, so that the table's own figures can be compared. */
  isWhole: boolean;
  pinned: number | null;
  current: number | null;
}

function* judge(workspace: Workspace, { setup, run, epoch }: Contender): Work<HeldOut> {
  const { predictor, weights } = yield* (yield* workspace.cacheFor(setup)).weightsOf(run, epoch);
  return yield* heldOutOf({ task: predictor, weights });
}

/** Another threshold for yes asks another question of the same rows. */
function compare(pinned: HeldOut, current: HeldOut, asksTheSame: boolean): Comparison {
  const [metric] = current.metrics;
  const {
    count = 0,
    before = null,
    after = null,
  } = (asksTheSame && pinned.set !== "train" && contest(pinned, current, metric)) || {};
  const isWhole = [pinned, current].every(({ rows }) => rows.length === count);
  return { measure: metric.label, count, isWhole, pinned: before, current: after };
}

export interface Comparisons {
  /** Tells which pairs these are of. */
  key: string;
  /** Null where the pin's problem can no longer be set up on this data. */
  comparisons: (Comparison | null)[];
}

/** Each pin against its counterpart of today. */
export function* pinComparisons(
  { workspace }: Context<Comparisons>,
  pairs: [Contender, Contender][],
): Work<Comparisons> {
  const comparisons: (Comparison | null)[] = [];
  for (const [k, [pin, now]] of pairs.entries()) {
    const current = yield* asPart(judge(workspace, now), k / pairs.length, k / pairs.length);
    // In a workspace of its own, so that the problem on screen stays prepared.
    const judging = workspace.pins.get(pin, () => judge(new Workspace(workspace.dataset), pin));
    try {
      const pinned = yield* asPart(judging, k / pairs.length, (k + 1) / pairs.length);
      comparisons.push(
        compare(pinned, current, isSame(questionOf(pin.setup.problem), questionOf(now.setup.problem))),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      comparisons.push(null);
    }
  }
  return { key: JSON.stringify(pairs), comparisons };
}
