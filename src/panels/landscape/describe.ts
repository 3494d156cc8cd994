import { formatNumber } from "../../math/format";
import { inOriginalUnits } from "../../problem/model";
import type { Input, ProblemSettings } from "../../problem/problem";

/** "5.89 + 1.28 × temp_min". A weight with no name is the intercept. */
function sumOf(weights: ArrayLike<number>, names: string[]): string {
  const first = weights.length - names.length;
  const terms = Array.from(weights, (weight, j) => {
    const size = formatNumber(Math.abs(weight), 3);
    return `${weight < 0 ? "−" : "+"} ${j < first ? size : `${size} × ${names[j - first]}`}`;
  });
  return terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−");
}

/** A feature's name as the model sees it. */
export const scaledAs = (scaling: ProblemSettings["scaling"], label: string): string =>
  scaling === "none" ? label : `${scaling === "standard" ? "standardised" : "scaled"} ${label}`;

/** The model at a point of the map: in the axes' numbers, and then, if those are scaled, in the file's units. */
export function equationAt(
  { target, scaling }: Pick<ProblemSettings, "target" | "scaling">,
  weights: Float64Array,
  inputs: Input[],
): string {
  const labels = inputs.map(({ label }) => label);
  if (scaling === "none") return `${target} = ${sumOf(weights, labels)}`;
  const model = inOriginalUnits(weights, inputs);
  const original = weights.length > inputs.length ? [model.intercept, ...model.weights] : model.weights;
  const onAxes = sumOf(
    weights,
    labels.map((label) => scaledAs(scaling, label)),
  );
  return `${target} = ${onAxes} = ${sumOf(original, labels)}`;
}
