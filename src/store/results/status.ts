import { formatCount } from "../../math/format";
import type { Conditioning } from "../../math/least-squares";
import { wordDiagnosis } from "../../training/diagnosis/wording";
import type { Overview } from "../../worker/jobs/problem-jobs";
import type { Curve, RunSnapshot } from "../../worker/jobs/run-jobs";

const OPTIMUM_STATUSES: Record<Conditioning, string> = {
  unique: "Exact",
  collinear: "Exact; other weights fit as well",
  "ill-conditioned": "Approximate: features too alike",
};

const SEPARATED = {
  complete: "None: weights grow forever",
  partial: "Exact loss only",
};

export const optimumStatus = ({ separation, conditioning }: Overview["optimum"]): string =>
  separation ? SEPARATED[separation] : OPTIMUM_STATUSES[conditioning];

/** How a run stands at a snapshot, in a few words. */
export function statusOf(curve: Curve, { epoch, diverged }: RunSnapshot, isPaused: boolean): string {
  if (diverged && !curve.diagnosis) return `Diverged at epoch ${formatCount(epoch)}`;
  if (curve.status === "training" && !isPaused)
    return `Training, ${Math.floor((100 * curve.epoch) / curve.total)}%`;
  if (epoch < curve.epoch) return `At epoch ${formatCount(epoch)}`;
  if (curve.status === "training") return `Paused at epoch ${formatCount(epoch)}`;
  return curve.diagnosis ? wordDiagnosis(curve.diagnosis).status : "Finished";
}
