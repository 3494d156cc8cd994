import { scaleLinear } from "d3-scale";

export interface Stroke {
  color: string;
  dash?: string;
  width?: number;
  opacity?: number;
}

// Hues after Okabe and Ito, at a lightness that shows on white and on near-black. Dashes tell them apart without colour.
const RUN_STROKES: Stroke[] = [
  { color: "#2b7de9" },
  { color: "#e2680f", dash: "9 7" },
  { color: "#10a07a", dash: "2 3" },
  { color: "#d05fa8", dash: "9 3 2 3" },
  { color: "#b08c00", dash: "13 4" },
  { color: "#8d6bf0", dash: "4 4" },
  { color: "#1aa0c0", dash: "9 3 2 3 2 3" },
  { color: "#a8705a", dash: "2 6" },
];

export const strokeOf = (runId: number): Stroke => RUN_STROKES[runId];

/** Actual values. Like the runs' colours it suits both themes, since a canvas cannot follow one. */
export const NEUTRAL: Stroke = { color: "#858d99" };
/** Examples whose answer is yes, beside neutral ones for no. */
export const YES: Stroke = { color: "#b04aee" };
/** Their first hues are none of the first two runs', whose boundaries are drawn among them. */
const CLASS_COLOURS = [
  YES.color,
  "#12a36d",
  "#c9a100",
  "#e0457b",
  "#1aa0c0",
  "#a8705a",
  "#7aa812",
  "#5b6ee1",
  "#e2680f",
  NEUTRAL.color,
];

export const classStroke = (answer: number): Stroke => ({
  color: CLASS_COLOURS[answer % CLASS_COLOURS.length],
});
export const strokeOfAnswer = (answer: number, isWhichOne: boolean): Stroke =>
  isWhichOne ? classStroke(answer) : [NEUTRAL, YES][answer];
export const REFERENCE: Stroke = { color: "var(--muted)", dash: "3 3", width: 1 };
export const INK: Stroke = { color: "var(--text)", width: 1.5 };
/** A slip in the user's code, wide enough to show around the losses that it explains. */
export const SLIP: Stroke = { color: "var(--bad)", width: 8, opacity: 0.35 };

/** A line's colour as lettering, which needs more contrast: darker on a light page and lighter on a dark one. */
export function lettering(color: string): string {
  if (!color.startsWith("#")) return color;
  const toward = (end: string): string => scaleLinear([0, 1], [color, end])(0.25);
  return `light-dark(${toward("#000")}, ${toward("#fff")})`;
}

/** How a run's validation loss is drawn beside its training loss. */
export const faint = (stroke: Stroke): Stroke => ({ ...stroke, width: 1.25, opacity: 0.55 });

export const strokeAttributes = (
  { color, dash, width = 2, opacity }: Stroke,
  scale = 1,
): Record<string, string | number | undefined> => ({
  stroke: color,
  strokeDasharray: dash?.replace(/[\d.]+/g, (length) => String(scale * Number(length))),
  strokeWidth: scale * width,
  strokeOpacity: opacity,
  fill: "none",
});
