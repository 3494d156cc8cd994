import type { Work } from "../../math/work";
import { candidatesFor } from "../../training/diagnosis/candidates";
import { diagnose, lastLoss, lastWeights } from "../../training/diagnosis/diagnose";
import { divergenceOf } from "../../training/diagnosis/diverged";
import { contest, heldOutOf } from "../../training/diagnosis/held-out";
import type { Remedy } from "../../training/diagnosis/remedy";
import { CLOSE, toleranceOf } from "../../training/diagnosis/tolerance";
import type { Trace } from "../../training/trace";
import { type Trained, unlessRefused, withChange } from "../trial";

/** The first change that, when tried, takes the first run further down and does its predictions no harm. */
export function* remedyFor(trained: Trained): Work<Remedy | null> {
  const [{ trace: before }] = trained.runs;
  yield* before.train();
  for (const remedy of candidatesFor(before, yield* diagnose(before))) {
    const after = (yield* unlessRefused(withChange(trained, remedy.change)))?.runs[0].trace;
    if (after) yield* after.train();
    if (!after || divergenceOf(after)) continue;
    if (divergenceOf(before) || ((yield* endsLower(before, after)) && !(yield* predictsWorse(before, after))))
      return remedy;
  }
  return null;
}

/** Over the finish line, or a tenth of the way to it. Where there is none, by as much as counts as still improving. */
function* endsLower(before: Trace, after: Trace): Work<boolean> {
  const [was, is] = [yield* shortfallOf(before), yield* shortfallOf(after)];
  if (was !== null && is !== null) return is <= Math.max(1, 0.9 * was);
  return lastLoss(after) < lastLoss(before) - CLOSE * Math.abs(lastLoss(before));
}

/** The gap to the best loss, in units of the gap at the finish line. */
function* shortfallOf(trace: Trace): Work<number | null> {
  const best = trace.task.best && (yield* trace.task.best());
  return best ? (lastLoss(trace) - best.loss) / toleranceOf(trace.task, best) : null;
}

/** The held-out error wanders a little as a run nears its exact solution, which does not count as harm. */
const WANDER = 0.05;

/** With no exact solution the verdict is on the run itself, and could offer to undo any rise at all. */
function* predictsWorse(before: Trace, after: Trace): Work<boolean> {
  const was = yield* heldOutOf({ task: before.task, weights: lastWeights(before) });
  const is = yield* heldOutOf({ task: after.task, weights: lastWeights(after) });
  const gain = was.set === "train" ? 0 : (contest(was, is)?.gain ?? 0);
  return gain < (before.task.best ? -WANDER : 0);
}
