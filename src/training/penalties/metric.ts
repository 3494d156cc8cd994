import type { Metric, Target } from "../targets/target";

/** The error that settings are chosen by. A target that is learnt as a logarithm is judged as one. */
export const tuningMetric = ({ metrics }: Pick<Target, "metrics">): Metric =>
  metrics.find(({ key }) => key === "rmsle") ?? metrics[0];
