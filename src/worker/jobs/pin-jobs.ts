import { InputError } from "../../data/input-error";
import type { Setup } from "../../experiment/schema";
import { asPart, type Work } from "../../math/work";
import { type Comparison, compare, type Judged } from "../../problem/comparison";
import { judgedSet } from "../../problem/model";
import { outputsOf } from "../../training/predict";
import { type Context, type RunRef, Workspace } from "../workspace";

/** A run at an epoch, or with no run the exact solution. */
export interface Contender {
  setup: Setup;
  run: RunRef | null;
  epoch: number | null;
}

function* judge(workspace: Workspace, { setup, run, epoch }: Contender): Work<Judged> {
  const cache = yield* workspace.cacheFor(setup);
  const { predictor, weights } = yield* cache.weightsOf(run, epoch);
  const { problem, model, target } = predictor;
  const [set, { x, y, rows }] = judgedSet(problem);
  const [{ key, label }] = target.metrics;
  const errorOf: Judged["errorOf"] = (outputs, actual) => target.score(outputs, actual)?.[key] ?? null;
  const question = JSON.stringify(problem.settings.positive);
  return { question, set, rows, actual: y, outputs: outputsOf(model, x, weights), measure: label, errorOf };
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
      comparisons.push(compare(yield* asPart(judging, k / pairs.length, (k + 1) / pairs.length), current));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      comparisons.push(null);
    }
  }
  return { key: JSON.stringify(pairs), comparisons };
}
