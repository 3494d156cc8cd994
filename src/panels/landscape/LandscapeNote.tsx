import type { ReactNode } from "react";
import { outputName } from "../../connected/output-name";
import { useShownRuns } from "../../connected/runs";
import { formatCount, formatNumber, listed, roundTo } from "../../math/format";
import { useView } from "../../store/page";
import { MAX_CONDITION } from "../../training/scales";
import type { Landscape } from "../../training/studies/landscape";
import { Term } from "../../ui/overlays/Term";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { equationAt } from "./describe";

/** From this condition number on, a valley is flat enough for a converged run to stop visibly short. */
const FLAT = 30;

interface Props {
  /** Left out on a surface. */
  overview?: Overview;
  landscape: Landscape;
  isTilted: boolean;
}

export function LandscapeNote({ overview, landscape, isTilted }: Props): ReactNode {
  const { best, minima, through, sampled, plane } = landscape;
  const isWhole = plane.origin.length === 2;
  const ends = useShownRuns().filter(({ id }) => through.includes(id));
  // A lesson says itself what to try.
  const inLesson = useView(({ lesson }) => lesson !== null);
  return (
    <>
      {best && isWhole && overview && (
        <>
          <span>Best: </span>
          <span translate="no">{`${equationAt(outputName(overview), plane.origin, overview.inputs)}. `}</span>
        </>
      )}
      {minima.length > 0 && <span>A cross marks a minimum. </span>}
      {!best && overview?.has.equation && (
        <span>
          {overview.optimum.separation === "partial"
            ? "No one best point: some weights can grow for ever. "
            : "No lowest point: the loss falls for ever as weights grow. "}
        </span>
      )}
      {isTilted && <span>Peaks are drawn lower. </span>}
      {isTilted && <span data-screen-only>Drag to turn. </span>}
      {isWhole && !isTilted && !inLesson && <span data-screen-only>Try dragging Start. </span>}
      {!best && !isWhole && (
        <span>
          {ends.length > 0
            ? `A flat cut through the end${ends.length > 1 ? "s" : ""} of ${listed(ends.map(({ name }) => name))}. Runs also move in other directions. `
            : "A flat cut. Runs also move in other directions. "}
        </span>
      )}
      {sampled && <span>{`Heights are from ${formatCount(sampled)} of the examples. `}</span>}
      {plane.bowl && <span>Each dot is as far along as its loss puts it. </span>}
      {best && !plane.bowl && !isTilted && overview && overview.condition >= FLAT && (
        <span>In so flat a valley, a converged run may stop short of Best. </span>
      )}
    </>
  );
}

export const Condition = ({ of }: { of: number }): ReactNode =>
  !Number.isNaN(of) && (
    <span data-screen-only>
      <Term of="condition">Condition number</Term>{" "}
      <span translate="no">{`${of >= MAX_CONDITION ? "over " : ""}${formatNumber(roundTo(of, 2))}.`}</span>
    </span>
  );
