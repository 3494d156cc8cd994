import { scaleLinear } from "d3-scale";

/**
 * From the valley floor to the heights, in equal steps of OKLab lightness. The floor, where paths crowd, is the
 * page's own tone, and no height reaches the middle lightness that the runs' colours have.
 */
const STOPS = {
  light: ["#fffde2", "#dbf3c5", "#a9e7d0", "#95d1e0", "#a0b4df"],
  dark: ["#141024", "#1b2043", "#0f3857", "#16505a", "#326659"],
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
