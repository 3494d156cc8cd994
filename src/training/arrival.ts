import type { Work } from "../math/work";
import { isDiverging } from "./diagnosis/diverged";
import { toleranceOf } from "./diagnosis/tolerance";
import { type AnyTask, isSurface } from "./task";
import type { AnyTrace } from "./trace";

/** How a run stands at the race's finish line. */
export interface Arrival {
  /** What the race is to: the best loss, where none is known the linear model's, or a surface's lowest point in view. */
  goal: "best" | "linear" | "lowest";
  /** The loss at the line: 1% above the best, or as near as counts as converged. With no best, the reference's. */
  line: number;
  /** The epoch from which it stayed over the line; null unless it ended there. */
  epoch: number | null;
  /** Its last loss, as a multiple of the best, or of the reference's. */
  ratio: number;
  /** The same as a difference, which still has a meaning where a loss can be 0 or less. */
  gap: number;
  /** It has diverged or is bound to, and so is out of the race however low it got. */
  isOut: boolean;
}

/** The loss that runs are measured against, and the line: near the best if that is known, or else at the reference. */
export function* finishOf(task: AnyTask): Work<{ loss: number; line: number } | null> {
  if (isSurface(task))
    return task.lowest && { loss: task.lowest.height, line: task.lowest.height + task.tolerance };
  const { reference } = task;
  if (!task.best) return reference && { loss: reference.loss, line: reference.loss };
  const best = yield* task.best();
  return { loss: best.loss, line: best.loss + toleranceOf(task, best) };
}

/** Null where there is no finish line. */
export function* arrivalOf(trace: AnyTrace): Work<Arrival | null> {
  const { task, losses, epoch } = trace;
  const finish = yield* finishOf(task);
  if (!finish) return null;
  const { loss, line } = finish;
  const isOut = trace.status === "diverged" || isDiverging(trace, epoch);
  const hasArrived = !isOut && losses[epoch] <= line;
  return {
    goal: isSurface(task) ? "lowest" : task.best ? "best" : "linear",
    line,
    epoch: hasArrived ? losses.findLastIndex((each) => each > line) + 1 : null,
    ratio: losses[epoch] / loss,
    gap: losses[epoch] - loss,
    isOut,
  };
}

/** Two runs tie if they arrive within this share of each other's epochs. */
const TIE = 0.02;

export const areTied = (a: number, b: number): boolean => Math.abs(a - b) <= TIE * Math.max(a, b);
