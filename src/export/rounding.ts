import type { Trace } from "../training/trace";

/**
 * Whether a run can turn chaotic, so that the order of additions decides its later losses. RMSProp and Adam raise
 * their own rates until they overshoot, and the absolute loss's slope jumps where a residual crosses zero.
 */
export const amplifiesRounding = ({ run, task }: Trace): boolean =>
  run.optimizer === "rmsprop" || run.optimizer === "adam" || task.settings.loss === "absolute";
