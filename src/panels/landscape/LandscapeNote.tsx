import type { ReactNode } from "react";
import { formatNumber, roundTo } from "../../math/format";
import { useThrottledResult } from "../../store/results/throttled";
import { MAX_CONDITION } from "../../training/scales";
import { Term } from "../../ui/Term";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { equationAt } from "./describe";

/** From this condition number on, a valley is flat enough for a converged run to stop visibly short. */
const FLAT = 30;

export function LandscapeNote({ overview: { setup, inputs, condition } }: { overview: Overview }): ReactNode {
  const best = useThrottledResult("best").value?.weights;
  const isWhole = best?.length === 2 && inputs.length + Number(setup.problem.intercept) === 2;
  return (
    <>
      {isWhole && (
        <>
          <span>Best: </span>
          <span translate="no">{`${equationAt(setup.problem, best, inputs)}. `}</span>
          <span data-screen-only>Try dragging Start. </span>
        </>
      )}
      {condition >= FLAT && <span>In so flat a valley, a converged run may stop short of Best. </span>}
      {isWhole && <Condition of={condition} />}
    </>
  );
}

export const Condition = ({ of }: { of: number }): ReactNode => (
  <span data-screen-only>
    <Term of="condition">Condition number</Term>{" "}
    <span translate="no">{`${of >= MAX_CONDITION ? "over " : ""}${formatNumber(roundTo(of, 2))}.`}</span>
  </span>
);
