import type { Work } from "../../math/work";
import type { Best, Task } from "../task";
import type { Trace } from "../trace";
import type { Diagnosis } from "./diagnosis";
import { diverged } from "./diverged";
import { besideBest, gatherEvidence } from "./evidence";
import { overfitting } from "./overfitting";
import { bouncing, converged, crawling, slow } from "./progress";
import { CLOSE } from "./tolerance";

/** Says why a run that is over ended where it did. Each verdict assumes that those before it do not apply. */
export function* diagnose(trace: Trace): Work<Diagnosis> {
  return diverged(trace) ?? (yield* trace.task.verdict(gatherEvidence(trace)));
}

/** Within this share of the lowest loss, how a run does on validation matters more than the way that is left. */
const NEARLY = 0.25;

/** The verdicts of a task whose lowest loss is known. */
export const convexVerdict = (best: () => Work<Best>): Task["verdict"] =>
  function* (plain) {
    const evidence = besideBest(plain, yield* best());
    const { task, gap, tolerance } = evidence;
    const overfit = overfitting(evidence);
    const isNearlyThere = gap <= (NEARLY / CLOSE) * tolerance;
    return (
      (overfit || isNearlyThere ? yield* task.target.heldOutVerdict(evidence, overfit) : null) ??
      // Until a run has reached its best, the fault may lie with the run and not the model.
      (gap > tolerance ? null : task.target.poorFitVerdict(evidence)) ??
      converged(evidence) ??
      bouncing(evidence) ??
      crawling(evidence) ??
      slow(evidence)
    );
  };
