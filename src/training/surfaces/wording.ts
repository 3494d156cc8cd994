import { formatCount, formatNumber } from "../../math/format";
import type { SurfaceDiagnosis } from "../diagnosis/diagnosis";

export const wordPoint = (at: number[]): string => `(${at.map((value) => formatNumber(value)).join(", ")})`;

export const SURFACE_STATUSES: Record<SurfaceDiagnosis["kind"], string> = {
  lowest: "Converged",
  "local-minimum": "In a local minimum",
  saddle: "At a saddle",
  peak: "On a peak",
  plateau: "On a plateau",
  descending: "Not there yet",
  bottomless: "Fell off",
  undefined: "Stopped",
};

export function whyOnSurface({ kind, figures }: SurfaceDiagnosis): string {
  switch (kind) {
    case "lowest":
      return `at ${wordPoint(figures.at)}, height ${formatNumber(figures.height)}. Nothing in view is lower`;
    case "local-minimum": {
      const { at, height, lower, isLowerAMinimum } = figures;
      const other = `The ${isLowerAMinimum ? "minimum" : "ground"} at ${wordPoint(lower.at)} is lower: ${formatNumber(lower.height)}`;
      return `at ${wordPoint(at)}, height ${formatNumber(height)}. ${other}`;
    }
    case "saddle":
      return `at ${wordPoint(figures.at)} there is almost no slope, but the ground falls away to the side`;
    case "peak":
      return `at ${wordPoint(figures.at)} there is almost no slope, but the ground falls away all round`;
    case "plateau":
      return `at ${wordPoint(figures.at)} the ground is almost flat, so the gradient is tiny`;
    case "descending":
      return `it is still on a slope at ${wordPoint(figures.at)}, height ${formatNumber(figures.height)}`;
    case "bottomless":
      return `by epoch ${formatCount(figures.stoppedAt)} it had dropped far below anything in view`;
    case "undefined":
      return `at epoch ${formatCount(figures.stoppedAt)} it is where the formula has no value or no slope`;
  }
}
