import type { Overview } from "../worker/jobs/problem-jobs";

/** The name of each trained weight, in order. */
export function weightNames({ inputs, optimum }: Overview): string[] {
  const labels = inputs.map(({ label }) => label);
  return optimum.weights.length > inputs.length ? ["Intercept", ...labels] : labels;
}
