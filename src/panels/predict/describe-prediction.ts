import { formatFigure } from "../../math/format";
import type { Labels } from "../../problem/problem";
import { chancesOf, chosenOf } from "../../training/targets/outcomes";

/** One example's value, or its answer with the probability: "yes (83% likely)". */
export function describePrediction(
  predicted: Float64Array | null | undefined,
  labels: Labels | null,
  threshold: number,
): string {
  if (!predicted?.every(Number.isFinite)) return "–";
  if (!labels) return formatFigure(predicted[0]);
  const chosen = chosenOf(predicted, labels.outputs, threshold);
  const percent = Math.round(100 * chancesOf(predicted, labels.outputs, chosen)[0]);
  const chance = percent === 100 ? "over 99" : percent === 0 ? "under 1" : percent;
  return `${labels.names[chosen[0]]} (${chance}% likely)`;
}
