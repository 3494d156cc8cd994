import type { Work } from "../../math/work";
import type { Diagnosis } from "../diagnosis/diagnosis";
import { divergenceOf, lateFrom, lateRises } from "../diagnosis/diverged";
import type { Trace } from "../trace";
import { distanceIn, roundedIn, roundedTo } from "./frame";
import { NEAR, type SurfacePoint } from "./probe";
import type { SurfaceTask } from "./surface-task";

/** On a plateau, a short way in any direction changes the height by less than this share of the drop in view. */
const FLAT = 0.005;

/** Says why a run that is over ended where it did, by measuring the ground there. */
export function* diagnoseOnSurface(trace: Trace<SurfaceTask>): Work<Diagnosis> {
  const { task, epoch, losses } = trace;
  const { probe, frame, floor, lowest, tolerance } = task;
  const [x, y] = trace.weightsOf(trace.latest);
  const end: SurfacePoint = { at: [x, y], height: losses[epoch] };
  if (trace.status === "diverged") {
    const figures = { stoppedAt: epoch };
    if (end.height < floor.height) return { kind: "bottomless", figures };
    if (epoch === 0 || Number.isNaN(end.height)) return { kind: "undefined", figures };
  }
  const divergence = divergenceOf(trace);
  if (divergence) return { kind: "diverged", figures: divergence };
  if (epoch === 0) return { kind: "untrained" };

  const shown = ({ at, height }: SurfacePoint): SurfacePoint => ({
    at: roundedIn(frame, at, 1e-3),
    height: roundedTo(height, Math.min(tolerance, 1e-4)),
  });
  if (lowest && Math.abs(end.height - lowest.height) <= tolerance)
    return { kind: "lowest", figures: shown(end) };
  const minimum = probe.minimumBelow(end.at);
  if (
    minimum &&
    end.height - minimum.height <= tolerance &&
    distanceIn(frame, end.at, minimum.at) <= 5 * NEAR
  ) {
    if (minimum.height <= floor.height + tolerance) return { kind: "lowest", figures: shown(end) };
    const figures = { ...shown(minimum), lower: shown(floor), isLowerAMinimum: lowest !== null };
    return { kind: "local-minimum", figures };
  }
  if (yield* isBouncing(trace)) return { kind: "bouncing", figures: { isMiniBatch: false } };

  const level = probe.levelPointNear(end.at);
  const rises = level ? probe.risesAround(level, NEAR / 20) : [];
  const isMinimum = level && minimum && distanceIn(frame, level.at, minimum.at) <= NEAR;
  if (level && !isMinimum && rises.some((rise) => rise !== 0)) {
    if (rises.every((rise) => rise < 0)) return { kind: "peak", figures: shown(level) };
    if (rises.some((rise) => rise < 0)) return { kind: "saddle", figures: shown(level) };
  }
  const drop = Math.max(0, end.height - floor.height);
  const isFlat = probe.risesAround(end, NEAR).every((rise) => Math.abs(rise) <= FLAT * drop);
  return { kind: isFlat ? "plateau" : "descending", figures: shown(end) };
}

/** Its height keeps going up and down, or it jumps between two places of one height. */
function* isBouncing(trace: Trace<SurfaceTask>): Work<boolean> {
  const { task, losses, epoch } = trace;
  const late = losses.subarray(lateFrom(epoch));
  const rise = (loss: number, k: number): boolean => loss - late[k - 1] > task.tolerance / 100;
  if (lateRises(losses, epoch) >= 0.2 && late.some(rise)) return true;
  if (epoch < 2) return false;
  const now = trace.weightsOf(trace.latest);
  const last = distanceIn(task.frame, now, (yield* trace.replayTo(epoch - 1)).weights());
  return (
    last > NEAR / 20 && distanceIn(task.frame, now, (yield* trace.replayTo(epoch - 2)).weights()) < last / 10
  );
}
