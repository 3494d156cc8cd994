import { scaleLinear } from "d3-scale";

/** From the valley floor to the heights, in equal steps of OKLab lightness. Lighter is lower in both themes. */
const STOPS = {
  light: ["#fffec7", "#a9e189", "#41b9a6", "#3284a8", "#4f4793"],
  dark: ["#558c85", "#2c6b7d", "#234671", "#271e58", "#19062a"],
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
