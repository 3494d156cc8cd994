import { formatFigure } from "../../math/format";
import type { Labels } from "../../problem/problem";

/** A value, or the answer with its probability: "yes (83% likely)". */
export function describePrediction(
  predicted: number | undefined,
  labels: Labels | null,
  threshold: number,
): string {
  if (predicted === undefined || !Number.isFinite(predicted)) return "–";
  if (!labels) return formatFigure(predicted);
  const isYes = predicted >= threshold;
  const percent = Math.round(100 * (isYes ? predicted : 1 - predicted));
  const chance = percent === 100 ? "over 99" : percent === 0 ? "under 1" : percent;
  return `${isYes ? labels.yes : labels.no} (${chance}% likely)`;
}
