import { formatCount } from "../../math/format";
import type { Conditioning } from "../../math/least-squares";
import { VERDICT_LABELS } from "../../training/diagnosis/diagnosis";
import type { Overview } from "../../worker/jobs/problem-jobs";
import type { Curve, RunSnapshot } from "../../worker/jobs/run-jobs";

const OPTIMUM_STATUSES: Record<Conditioning, string> = {
  unique: "Exact",
  collinear: "Exact, not unique",
  "ill-conditioned": "Ill-conditioned",
};

const SEPARATED = { complete: "None: separable", partial: "Partly separable" };

export const optimumStatus = ({ separation, conditioning }: Overview["optimum"]): string =>
  separation ? SEPARATED[separation] : OPTIMUM_STATUSES[conditioning];

/** How a run stands at a snapshot, in a few words. */
export function statusOf(curve: Curve, { epoch, diverged }: RunSnapshot, isPaused: boolean): string {
  if (diverged) return `Diverged at epoch ${formatCount(epoch)}`;
  if (curve.status === "training" && !isPaused)
    return `Training, ${Math.floor((100 * curve.epoch) / curve.total)}%`;
  if (epoch < curve.epoch) return `At epoch ${formatCount(epoch)}`;
  if (curve.status === "training") return `Paused at epoch ${formatCount(epoch)}`;
  return curve.diagnosis ? VERDICT_LABELS[curve.diagnosis.verdict] : "Finished";
}
