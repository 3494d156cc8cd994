import { log1p } from "../../math/exponential";
import { mean } from "../../math/vector";
import { countLabels, outputsFor } from "../../problem/model";
import type { Problem } from "../../problem/problem";

/** The best constant for each output: a lone output's `baseline`, or those whose softmax is each class's share. */
export function baselinesOf(problem: Problem, baseline: number): number[] {
  const outputs = outputsFor(problem);
  if (outputs === 1 || !problem.settings.intercept) return new Array<number>(outputs).fill(baseline);
  // A class that training never meets counts as half an example.
  const logs = countLabels(problem.sets.train.y, outputs).map((count) => log1p((count || 0.5) - 1));
  const middle = mean(Float64Array.from(logs));
  return logs.map((log) => log - middle);
}
