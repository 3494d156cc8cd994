import { bisectLeft, bisectRight, median } from "d3-array";
import { type ReactNode, useMemo } from "react";
import { thin } from "../../math/thin";
import type { Summary } from "../../worker/file-jobs";
import type { Stroke } from "../strokes";
import { type Axis, niceDomain, type Range } from "./axis";
import { Beads, type Turn } from "./Beads";
import { useFrame } from "./frame";
import { Trail } from "./layers";

/** Places in rising order, and the distance between neighbours beyond which there is a gap. */
export interface Track {
  places: Float64Array;
  gap: number;
}

/** `tolerance` is in usual steps: rows drawn at random lie further apart by chance, without that being a gap. */
export function trackOf(places: Float64Array, tolerance: number): Track {
  const steps = places.slice(1, 2001).map((place, k) => place - places[k]);
  return { places, gap: tolerance * (median(steps.filter((step) => step > 0)) ?? 1) };
}

export function placeAxis(
  { places }: Track,
  title: string,
  clock: Summary["clock"],
  zoom?: Range | null,
): Axis {
  const whole: Range = [places[0], places[places.length - 1]];
  return { title, clock, whole: !clock, domain: zoom ?? (whole[0] < whole[1] ? whole : niceDomain(whole)) };
}

export const pointsWithin = ({ places }: Track, [from, to]: Range): Range => [
  bisectLeft(places, from),
  bisectRight(places, to),
];

/** Past this many points in view, a series is thinned to its peaks and troughs. */
export const THINNED_ABOVE = 800;

export const THINNED_NOTE = "Too many points to draw: only the highs and lows are joined.";

/** A gap narrower than this share of a thinned series would only fray it. */
const FINEST_GAP = 1 / 800;

/** The points to draw of a stretch of values, with a NaN at each gap. */
export function drawnPoints(
  track: Track,
  values: Float64Array,
  [from, to]: Range,
): { xs: number[]; ys: number[] } {
  const { places, gap } = track;
  const [first, end] = pointsWithin(track, [from, to]);
  const bucket = end - first > THINNED_ABOVE ? Math.ceil((2 * (end - first)) / THINNED_ABOVE) : 1;
  const kept = thin(values, Math.max(0, first - 1), Math.min(places.length - 1, end), () => bucket);
  const points = { xs: [] as number[], ys: [] as number[] };
  kept.forEach((at, k) => {
    const before = kept[k - 1] ?? at;
    const skipped = places[at] - places[before] - (at - before) * gap;
    if (skipped > (bucket === 1 ? 0 : FINEST_GAP * (to - from))) {
      points.xs.push(NaN);
      points.ys.push(NaN);
    }
    points.xs.push(places[at]);
    points.ys.push(values[at]);
  });
  return points;
}

interface Props {
  track: Track;
  values: Float64Array;
  stroke: Stroke;
  name?: string;
  turn?: Turn;
  /** Shades the area beneath. */
  filled?: boolean;
}

/** Values along a track, with gaps left open. */
export function Series({ track, values, stroke, name, turn, filled }: Props): ReactNode {
  const { x, left, width } = useFrame();
  const points = useMemo(
    () => drawnPoints(track, values, [x.invert(left), x.invert(left + width)]),
    [track, values, x, left, width],
  );
  return (
    <>
      <Trail {...points} stroke={stroke} name={name} filled={filled} />
      {turn && <Beads {...points} color={stroke.color} {...turn} />}
    </>
  );
}
