import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import { useFinish } from "../../connected/runs";
import { useView } from "../../store/page";
import { useThrottledResult } from "../../store/results/throttled";
import { Sentence, Verbatim } from "../../ui/Verbatim";

const FLAG = <Flag />;

/** When a run reached the finish line, or how far off it ended. The flag fills as the timeline passes it. */
export function FinishLine({ id }: { id: number }): ReactNode {
  const finish = useFinish(id);
  const epoch = finish?.epoch ?? null;
  const perEpoch = useThrottledResult("curve", id).value?.updatesPerEpoch ?? 1;
  const isOver = useView(
    ({ cursor, display }) =>
      epoch !== null && (cursor ?? Infinity) >= epoch * (display.byUpdates ? perEpoch : 1),
  );
  if (!finish) return null;
  const { headline, detail, tiedWith, isAhead } = finish;
  return (
    <p className="finish" data-over={isOver}>
      {FLAG}
      <span>
        <strong>
          <Sentence>{headline}</Sentence>
        </strong>
        {detail && (
          <span className="finish-detail">
            {" "}
            <Sentence>{detail}</Sentence>
          </span>
        )}
      </span>{" "}
      {isAhead && <span className="standing">ahead</span>}
      {tiedWith && (
        <span className="standing" title={`A tie with ${tiedWith}`}>
          a tie
          <span className="unseen">
            {" with "}
            <Verbatim>{tiedWith}</Verbatim>.{" "}
          </span>
        </span>
      )}
    </p>
  );
}
