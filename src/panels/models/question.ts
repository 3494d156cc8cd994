import type { ProblemSettings } from "../../problem/problem";

/** A suggestion stands for as long as this does: every setting but those that it chooses or ignores. */
export function questionOf(problem: ProblemSettings): string {
  const { features, derived, degree, trainingSize, scaling, forecast, ...question } = problem;
  return JSON.stringify([question, forecast && { ...forecast, lags: 0 }]);
}
