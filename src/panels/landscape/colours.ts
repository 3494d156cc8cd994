import { scaleLinear } from "d3-scale";

/**
 * From the valley floor to the heights, in equal steps of OKLab lightness. Lighter is lower in both themes, and
 * neither reaches the middle lightness that the runs' colours have.
 */
const STOPS = {
  light: ["#fffde2", "#dbf3c5", "#a9e7d0", "#95d1e0", "#a0b4df"],
  dark: ["#3c5556", "#274454", "#212f4f", "#1f1a43", "#1b0a2a"],
};

/** The colour at a share of the way up, in each theme. */
export function coloursAt(share: number): { light: string; dark: string } {
  const within = (stops: string[]): string =>
    scaleLinear(
      stops.map((_, k) => k / (stops.length - 1)),
      stops,
    )(share);
  return { light: within(STOPS.light), dark: within(STOPS.dark) };
}
