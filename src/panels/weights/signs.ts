import { formatNumber } from "../../math/format";
import { bounds } from "../../math/vector";
import type { LegendItem } from "../../ui/chart/Figure";

/** They suit both themes, since a canvas cannot follow one. */
export const POSITIVE = "#d1434a";
export const NEGATIVE = "#3a7fb5";

export const colourOf = (value: number): string => (value < 0 ? NEGATIVE : POSITIVE);

/** The square root keeps small weights visible beside the largest. */
export const strengthOf = (weight: number, reach: number): number =>
  Math.min(1, Math.sqrt(Math.abs(weight) / reach)) || 0;

export const legendOf = (reach: number): LegendItem[] =>
  (reach > 0 ? [-reach, -reach / 4, reach / 4, reach] : []).map((weight) => ({
    name: formatNumber(weight, 2),
    mark: "box",
    stroke: { color: colourOf(weight), opacity: strengthOf(weight, reach) },
  }));

/** How far each value is from neutral, from 0 to 1. Only certainty gives a probability full colour. */
export function strengthsOf(values: Float64Array, neutral: number, isChance: boolean): Float64Array {
  const reach = Math.max(...bounds(values).map((end) => Math.abs(end - neutral)));
  const [below, above] = isChance ? [neutral, 1 - neutral] : [reach, reach];
  return values.map(
    (value) => (value < neutral ? (neutral - value) / below : (value - neutral) / above) || 0,
  );
}
