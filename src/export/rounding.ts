import { traitsOf } from "../training/optimizers";
import type { Trace } from "../training/trace";

/**
 * Whether a run can turn chaotic, so that the order of additions decides its later losses: its optimizer never
 * settles, its loss's slope jumps where a residual crosses zero, or its loss is not convex.
 */
export const amplifiesRounding = ({ run, task }: Trace): boolean =>
  !traitsOf(run).settles || task.settings.loss === "absolute" || task.settings.l1 > 0 || !task.curvature;
