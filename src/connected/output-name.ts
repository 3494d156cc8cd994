import { nameOfOutput } from "../problem/building/logarithms";
import { outputNames } from "../problem/describe";
import type { Overview } from "../worker/jobs/problem-jobs";

/** What a weighted sum of the inputs gives: the target itself, its logarithm, the log-odds of yes, or a class's score. */
export function outputName({ setup: { problem }, target: { labels } }: Overview, output = 0): string {
  if (!labels) return nameOfOutput(problem);
  return `${labels.outputs > 1 ? "score" : "log-odds"}(${problem.target} is ${outputNames(labels)[output]})`;
}
