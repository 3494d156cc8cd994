import { formatNumber } from "../../math/format";
import { inOriginalUnits } from "../../problem/model";
import type { Input, ProblemSettings } from "../../problem/problem";
import type { Point } from "../../training/studies/plane";
import type { Overview } from "../../worker/jobs/problem-jobs";

/** "5.89 + 1.28 × temp_min". A weight with no name is the intercept, and one of 0 is left out. */
function sumOf(weights: ArrayLike<number>, names: string[]): string {
  const first = weights.length - names.length;
  const terms = Array.from(weights).flatMap((weight, j) => {
    if (weight === 0) return [];
    const size = formatNumber(Math.abs(weight), 3);
    return `${weight < 0 ? "−" : "+"} ${j < first ? size : `${size} × ${names[j - first]}`}`;
  });
  return terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0";
}

const VALLEY_TITLES = ["Along the valley", "Steepest direction"];
const PATH_TITLES = ["Towards where a run ends", "Sideways"];

/** A feature's name as the model sees it. */
const scaledAs = (scaling: ProblemSettings["scaling"], label: string): string =>
  scaling === "none" ? label : `${scaling === "standard" ? "standardised" : "scaled"} ${label}`;

/** Of the two axes. A surface has no overview. */
export function titlesOf(
  names: string[],
  axes: Point | null,
  hasBest: boolean,
  overview?: Overview,
): string[] {
  if (!axes) return hasBest ? VALLEY_TITLES : PATH_TITLES;
  return axes.map((j) => {
    if (!overview?.has.curvature) return names[j];
    const { intercept, scaling } = overview.setup.problem;
    if (intercept && j === 0) return "Intercept";
    return `${names.length === 2 ? "Slope" : "Weight"} of ${scaledAs(scaling, names[j])}`;
  });
}

/** The model at a point of the map, in the file's units. */
export function equationAt(target: string, weights: Float64Array, inputs: Input[]): string {
  const model = inOriginalUnits(weights, inputs);
  const hasConstant = weights.length > inputs.length || model.intercept !== 0;
  const labels = inputs.map(({ label }) => label);
  return `${target} = ${sumOf(hasConstant ? [model.intercept, ...model.weights] : model.weights, labels)}`;
}

export const pointAt = ([x, y]: Float64Array): string =>
  `x = ${formatNumber(x, 3)}, y = ${formatNumber(y, 3)}`;
