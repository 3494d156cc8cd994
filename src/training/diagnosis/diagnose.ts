import type { Best } from "../best";
import type { Trace } from "../trace";
import type { Diagnosis } from "./diagnosis";
import { diverged } from "./diverged";
import { gatherEvidence } from "./evidence";
import { noBetter } from "./no-better";
import { overfitting } from "./overfitting";
import { bouncing, converged, crawling, slow } from "./progress";

/** Says why a run that is over ended where it did. Each verdict assumes that those before it do not apply. */
export function diagnose(trace: Trace, best: Best): Diagnosis {
  const evidence = gatherEvidence(trace, best);
  return (
    diverged(evidence) ??
    overfitting(evidence) ??
    noBetter(evidence) ??
    converged(evidence) ??
    bouncing(evidence) ??
    crawling(evidence) ??
    slow(evidence)
  );
}
