import type { Best } from "../best";
import type { Trace } from "../trace";
import type { Diagnosis } from "./diagnosis";
import { diverged } from "./diverged";
import { gatherEvidence } from "./evidence";
import { memorising, unlikeTraining } from "./held-out";
import { noBetter } from "./no-better";
import { overfitting } from "./overfitting";
import { bouncing, converged, crawling, slow } from "./progress";
import { CLOSE } from "./tolerance";

/** Within this share of the lowest loss, how a run does on validation matters more than the way that is left. */
const NEARLY = 0.25;

/** Says why a run that is over ended where it did. Each verdict assumes that those before it do not apply. */
export function diagnose(trace: Trace, best: Best): Diagnosis {
  const divergence = diverged(trace);
  if (divergence) return divergence;
  const evidence = gatherEvidence(trace, best);
  const overfit = overfitting(evidence);
  const isNearlyThere = evidence.gap <= (NEARLY / CLOSE) * evidence.tolerance;
  const validation =
    overfit || isNearlyThere ? (unlikeTraining(evidence) ?? overfit ?? memorising(evidence)) : null;
  return (
    validation ??
    noBetter(evidence) ??
    converged(evidence) ??
    bouncing(evidence) ??
    crawling(evidence) ??
    slow(evidence)
  );
}
