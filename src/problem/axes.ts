import type { Column } from "../data/dataset";
import type { Matrix } from "../math/matrix";
import { indices } from "../math/vector";
import type { Work } from "../math/work";
import { applyPipeline } from "./pipeline";
import type { Input, Problem } from "./problem";

/** The reading that an input is made from; null for a product, which is made from other inputs. */
const readingOf = ({ term, lag }: Input): string | null =>
  term.kind === "product" ? null : `${term.column} ${lag}`;

/** The positions of the one or two numeric inputs that all the others are made from. Empty if there are none such. */
export function axesOf({ inputs }: Problem): number[] {
  const axes = inputs.flatMap(({ term }, j) => (term.kind === "value" ? j : []));
  const known = [null, ...axes.map((j) => readingOf(inputs[j]))];
  return axes.length <= 2 && inputs.every((input) => known.includes(readingOf(input))) ? axes : [];
}

/** The design matrix of made-up examples. `points` has their values along each axis, in the file's units. */
export function designAt(problem: Problem, points: Float64Array[]): Work<Matrix> {
  const { pipeline, inputs } = problem;
  const [count, lags] = [points[0].length, inputs[0].lag + 1];
  const lasts = indices(count).map((k) => (k + 1) * lags - 1);
  const readings = pipeline.columns.map(
    ({ name }): Column => ({ name, role: "measurement", levels: [], values: new Float64Array(count * lags) }),
  );
  for (const [axis, j] of axesOf(problem).entries()) {
    const { term, lag } = inputs[j];
    if (term.kind === "value")
      for (let k = 0; k < count; k++) readings[term.column].values[lasts[k] - lag] = points[axis][k];
  }
  return applyPipeline(pipeline, readings, lasts);
}
