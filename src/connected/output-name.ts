import { nameOfOutput } from "../problem/logarithms";
import type { Overview } from "../worker/jobs/problem-jobs";

/** What a weighted sum of the inputs gives: the target itself, its logarithm, or the log-odds of yes. */
export const outputName = ({ setup: { problem }, target: { labels } }: Overview): string =>
  labels ? `log-odds(${problem.target} is ${labels.yes})` : nameOfOutput(problem);
