import { formatCount, formatNumber } from "../../math/format";
import type { SurfaceDiagnosis } from "./diagnose";
import type { Point } from "./frame";

export const wordPoint = (at: Point): string => `(${at.map((value) => formatNumber(value, 3)).join(", ")})`;

/** A status, and the rest of its sentence. */
export function wordOnSurface({ kind, figures }: SurfaceDiagnosis): [string, string] {
  if ("stoppedAt" in figures) {
    const when = `at epoch ${formatCount(figures.stoppedAt)}`;
    return kind === "bottomless"
      ? [`Fell off ${when}`, "the surface drops far below anything in view"]
      : [`Stopped ${when}`, "the formula has no value or no slope there"];
  }
  const [at, height] = [wordPoint(figures.at), formatNumber(figures.height)];
  switch (kind) {
    case "lowest":
      return ["Converged", `at ${at}, height ${height}. Nothing in view is lower`];
    case "local-minimum": {
      const { lower, isLowerAMinimum } = figures;
      const other = lower
        ? `${isLowerAMinimum ? "The minimum" : "The ground"} at ${wordPoint(lower.at)} is lower: ${formatNumber(lower.height)}`
        : "Nothing in view is lower";
      return ["In a local minimum", `at ${at}, height ${height}. ${other}`];
    }
    case "saddle":
      return ["At a saddle", `at ${at} there is no slope, but the ground falls away to the side`];
    case "peak":
      return ["On a peak", `at ${at} there is no slope, but the ground falls away all round`];
    case "plateau":
      return ["On a plateau", `at ${at} the ground is almost flat, so the gradient is tiny`];
    default:
      return ["Not there yet", `at ${at}, height ${height}, and still on a slope`];
  }
}
