import type { Column } from "../data/dataset";
import type { Matrix } from "../math/matrix";
import { indices } from "../math/vector";
import type { Work } from "../math/work";
import { toHeld, toWritten } from "./building/logarithms";
import { applyPipeline } from "./building/pipeline";
import { type Examples, firstInput, type Input, type PipelineColumn, type Problem } from "./problem";

/** The reading that an input is made from; null for a product, which is made from other inputs. */
const readingOf = ({ term, lag }: Input): string | null =>
  term.kind === "product" ? null : `${term.column} ${lag}`;

/** The positions of the one or two numeric inputs that all the others are made from. Empty if there are none such. */
export function axesOf({ inputs }: Problem): number[] {
  const axes = inputs.flatMap(({ term }, j) => (term.kind === "value" ? j : []));
  const known = [null, ...axes.map((j) => readingOf(inputs[j]))];
  return axes.length <= 2 && inputs.every((input) => known.includes(readingOf(input))) ? axes : [];
}

/** One of those inputs as the file has it: its name, and its values in some examples. */
export function axisOf(
  { inputs, pipeline }: Problem,
  { x, y }: Examples,
  j: number,
): { label: string; values: Float64Array } {
  const { centre, factor, term, label, feature, source } = inputs[j];
  const place = firstInput(pipeline) + j;
  const reading = { isLogged: term.kind === "value" && pipeline.columns[term.column].isLogged };
  return {
    label: source + label.slice(feature.length),
    values: y.map((_, k) => toWritten(reading, centre + (factor && x.data[k * x.width + place] / factor))),
  };
}

/** A chart's margin may reach below 0, where a logarithm has no value. */
const heldAt = (column: PipelineColumn, value: number): number =>
  toHeld(column, column.isLogged ? Math.max(0, value) : value);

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
      for (let k = 0; k < count; k++)
        readings[term.column].values[lasts[k] - lag] = heldAt(pipeline.columns[term.column], points[axis][k]);
  }
  return applyPipeline(pipeline, readings, lasts);
}
