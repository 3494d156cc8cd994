import type { ReactNode } from "react";
import { formatCount } from "../math/format";
import { countZeros } from "../training/penalties/zeros";
import type { Overview } from "../worker/jobs/problem-jobs";

/** How many of the exact solution's weights L1 has taken to 0. */
export function ZeroCount({
  overview: { objective, optimum, inputs, setup },
}: {
  overview: Overview;
}): ReactNode {
  if (objective.l1 === 0) return null;
  const { zeros, of } = countZeros(optimum.weights, inputs.length, setup.problem);
  return (
    <p style={{ marginBottom: 8 }}>
      <strong>{`${formatCount(zeros)} of ${formatCount(of)} weights ${zeros === 1 ? "is" : "are"} exactly 0`}</strong>{" "}
      in the exact solution.
      {zeros > 0 && (
        <span className="muted"> A run keeps stepping across 0, so its weights only come near.</span>
      )}
    </p>
  );
}
