import { scaleLinear } from "d3-scale";
import type { Theme } from "./theme";

/**
 * From the valley floor to the heights, in about equal steps of lightness. The floor, where runs spend their time,
 * is nearest to the page's own colour, so that a thin line of any run's colour shows on it.
 */
const STOPS = {
  light: ["#fffdec", "#cfeac6", "#8ecbc2", "#6b9fc2", "#6a6bb0"],
  dark: ["#07121c", "#0e323b", "#264e62", "#4f6490", "#8a7ab4"],
};

/** The colour at a share of the way up, in each theme. */
export function coloursAt(share: number): Record<Theme, string> {
  const within = (stops: string[]): string =>
    scaleLinear(
      stops.map((_, k) => k / (stops.length - 1)),
      stops,
    )(share);
  return { light: within(STOPS.light), dark: within(STOPS.dark) };
}

/** The same for an SVG shape. An exported figure has only the attribute. */
export function fillAt(share: number): { fill: string; style: { fill: string } } {
  const { light, dark } = coloursAt(share);
  return { fill: light, style: { fill: `light-dark(${light}, ${dark})` } };
}

/** Red, green and blue of each band, from the lowest up, where `levels` part them. */
export const bandColours = (levels: number, theme: Theme): number[][] =>
  Array.from({ length: levels + 1 }, (_, band) =>
    (coloursAt(band / Math.max(1, levels))[theme].match(/\d+/g) ?? []).map(Number),
  );
