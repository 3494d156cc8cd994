import { range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { utcTicks } from "d3-time";
import { instantAt, localTime } from "../../data/time/zone";
import { formatNumber } from "../../math/format";
import type { Summary } from "../../worker/file-jobs";
import { formatTimeTick } from "../time-text";

export type Range = [number, number];

/** Plain data, so that an axis that has not changed can be told from one that has. */
export interface Axis {
  title: string;
  domain: Range;
  /** From 0, this is the logarithm of one more than the value. */
  log?: boolean;
  whole?: boolean;
  /** For an axis of times. */
  clock?: Summary["clock"];
  /** For an axis of names, which stand at 0, 1, 2… */
  names?: string[];
  reversed?: boolean;
  /** For plots side by side, which stand between 0 and 1, 1 and 2…: the values that each of them spans. */
  panel?: Range;
}

const WARPS = {
  linear: { warp: (value: number) => value, unwarp: (place: number) => place },
  log: { warp: (value: number) => Math.log(Math.max(value, 1e-300)), unwarp: Math.exp },
  symlog: { warp: Math.log1p, unwarp: Math.expm1 },
};

export const kindOf = ({ log, domain }: Axis): keyof typeof WARPS =>
  log ? (domain[0] === 0 ? "symlog" : "log") : "linear";

/** From values to even distances along the axis, and back. */
export const warpOf = (axis: Axis): (typeof WARPS)["linear"] => WARPS[kindOf(axis)];

/** The share of its place that a panel fills. The rest parts it from the next. */
export const PANEL_FILL = 0.92;

const MAX_NAME = 22;
/** Beyond this, or nearer zero than its inverse, the arithmetic of ticks overflows. */
const VAST = 1e200;

/** Round ends that hold a range. Zero or infinity would blank a logarithmic axis, so neither gets through. */
export function niceDomain(wanted: Range, log = false): Range {
  const [low, high] = wanted.map((end) =>
    Math.abs(end) < 1 / VAST ? 0 : Math.max(-VAST, Math.min(VAST, end)),
  );
  if (!(low <= high)) return log ? [1, 10] : [0, 1];
  if (!log) {
    const margin = high - low > 1e-12 * Math.abs(low) ? 0 : Math.abs(low) / 10 || 1;
    return scaleLinear([low - margin, high + margin], [0, 1])
      .nice()
      .domain() as Range;
  }
  const top = high > 0 ? high : 1;
  const bottom = Math.max(low, top * 1e-20);
  if (top < 3 * bottom) return niceDomain([bottom, top]).map((end) => Math.max(end, bottom / 2)) as Range;
  const around = (value: number): number[] =>
    [0.5, 1, 2, 5, 10, 20].map((step) => step * 10 ** Math.floor(Math.log10(value)));
  return [
    around(bottom).findLast((end) => end < 0.97 * bottom) ?? bottom,
    around(top).find((end) => end >= top) ?? top,
  ];
}

export function ticksOf(axis: Axis, count: number): number[] {
  const { domain, log, whole, clock, names, panel } = axis;
  if (panel) {
    const each = Math.floor((1.6 * count) / domain[1]);
    const within = scaleLinear(panel, [0, PANEL_FILL]);
    const places = within.ticks(each).map(within);
    // One at the very end would run into the next panel's first.
    return range(domain[1]).flatMap((k) => places.filter((at) => at < 0.85).map((at) => k + at));
  }
  if (kindOf(axis) === "symlog") return [0, ...ticksOf({ ...axis, domain: [1, domain[1]] }, count)];
  if (names)
    return names
      .map((_, k) => k)
      .filter((k) => (names.length - 1 - k) % Math.ceil(names.length / (3 * count)) === 0);
  if (clock) {
    const [from, to] = domain.map((instant) => new Date(localTime(instant, clock.zone)));
    // Dropping every other tick might drop the midnights, which carry the dates.
    const choices = range(Math.max(4, count + 1), 0, -1).map((wanted) => utcTicks(from, to, wanted));
    const fitting = choices.find(({ length }) => length <= count + 2) ?? [];
    // One tick alone gives no scale, as where weeks are too many and months too few.
    const ticks = fitting.length > 1 ? fitting : utcTicks(from, to, 2 * count + 6);
    const stride = Math.ceil(ticks.length / (count + 2));
    return ticks.filter((_, k) => k % stride === 0).map((tick) => instantAt(tick.getTime(), clock.zone));
  }
  const decades = log ? Math.log10(domain[1] / domain[0]) : 0;
  if (decades < 0.9)
    return scaleLinear(domain, [0, 1])
      .ticks(count)
      .filter((tick) => !whole || Number.isInteger(tick));
  const leads = decades * 3 <= count + 3 ? [1, 2, 5] : [1];
  const stride = Math.ceil(decades / (count + 2));
  const powers = range(Math.floor(Math.log10(domain[0])), Math.log10(domain[1]) + 1).filter(
    (power) => power % stride === 0,
  );
  const ticks = powers.flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)));
  return ticks.filter((tick) => tick >= 0.999 * domain[0] && tick <= 1.001 * domain[1]);
}

export function formatTick(value: number, { clock, names, panel }: Axis): string {
  if (panel) {
    const within = scaleLinear([0, PANEL_FILL], panel)(value % 1);
    const isZero = Math.abs(within) < 1e-9 * (panel[1] - panel[0]);
    return formatTick(isZero ? 0 : within, { title: "", domain: panel });
  }
  if (clock) return formatTimeTick(value, clock);
  if (!names)
    return Math.abs(value) >= 1e6
      ? Number(value.toPrecision(6)).toExponential().replace("e+", "e")
      : formatNumber(value, 7);
  // Recharts would wrap a label at its spaces.
  return shorten(names[value] ?? "", MAX_NAME).replaceAll(" ", "\u00a0");
}

/** Ticks for a horizontal axis that is `room` letters long: as near to `count` as leaves their labels apart. */
export function ticksAcross(axis: Axis, count: number, room: number): number[] {
  const ticks = ticksOf(axis, count);
  const spans = ticks.map((tick) => spanOf(tick, axis, room));
  const touch = spans.some(([from], k) => k > 0 && from < spans[k - 1][1] + 0.5);
  return touch && count > 1 ? ticksAcross(axis, count - 1, room) : ticks;
}

/** Where a tick's label begins and ends, in letters from the start of a horizontal axis. */
export function spanOf(tick: number, axis: Axis, room: number): Range {
  const [at, low, high] = [tick, ...axis.domain].map((value) => warpOf(axis).warp(value));
  const [middle, half] = [(room * (at - low)) / (high - low), formatTick(tick, axis).length / 2];
  return [middle - half, middle + half];
}

/** Cuts out the middle, since names that begin alike often end differently. */
export function shorten(text: string, length: number): string {
  const tail = Math.floor(0.4 * length);
  return text.length > length ? `${text.slice(0, Math.floor(length) - tail - 1)}…${text.slice(-tail)}` : text;
}

/** On one line if it fits, or else on two. */
export function wrap(text: string, length: number): string[] {
  const cut = text.length > length ? text.lastIndexOf(" ", length) : -1;
  return (cut > 0 ? [text.slice(0, cut), text.slice(cut + 1)] : [text]).map((line) => shorten(line, length));
}

/** `count` values evenly spaced along the axis. */
export function spread(axis: Axis, count: number): number[] {
  const { warp, unwarp } = warpOf(axis);
  const [low, high] = axis.domain;
  const values = range(count).map((k) => unwarp(warp(low) + ((warp(high) - warp(low)) * k) / (count - 1)));
  return axis.whole
    ? [...new Set(values.map(Math.round))].filter((value) => value >= low && value <= high)
    : values;
}
