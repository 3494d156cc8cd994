import { range } from "d3-array";
import { scaleLinear, scaleUtc } from "d3-scale";
import { formatNumber } from "../../math/format";
import { logSpace } from "../../math/vector";
import type { Summary } from "../../worker/file-jobs";
import { formatTimeTick } from "../time-text";

export type Range = [number, number];

/** Plain data, so that an axis that has not changed can be told from one that has. */
export interface Axis {
  title: string;
  domain: Range;
  log?: boolean;
  whole?: boolean;
  /** For an axis of times. */
  clock?: Summary["clock"];
  /** For an axis of names, which stand at 0, 1, 2… */
  names?: string[];
  reversed?: boolean;
}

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

export function ticksOf({ domain, log, whole, clock, names }: Axis, count: number): number[] {
  if (names)
    return names
      .map((_, k) => k)
      .filter((k) => (names.length - 1 - k) % Math.ceil(names.length / (3 * count)) === 0);
  if (clock) {
    const local = scaleUtc(
      domain.map((instant) => instant + clock.offset),
      [0, 1],
    );
    const ticks = local.ticks(Math.max(4, count + 1)).map((tick) => tick.getTime() - clock.offset);
    return ticks.filter((_, k) => k % Math.ceil(ticks.length / (count + 2)) === 0);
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

export function formatTick(value: number, { clock, names }: Axis): string {
  if (clock) return formatTimeTick(value, clock);
  if (!names)
    return Math.abs(value) >= 1e6
      ? Number(value.toPrecision(6)).toExponential().replace("e+", "e")
      : formatNumber(value, 7);
  // Recharts would wrap a label at its spaces.
  return shorten(names[value] ?? "", MAX_NAME).replaceAll(" ", "\u00a0");
}

/** Cuts out the middle, since names that begin alike often end differently. */
export function shorten(text: string, length: number): string {
  const tail = Math.floor(0.4 * length);
  return text.length > length ? `${text.slice(0, Math.floor(length) - tail - 1)}…${text.slice(-tail)}` : text;
}

/** `count` values evenly spaced along the axis. */
export function spread({ domain: [low, high], log, whole }: Axis, count: number): number[] {
  const values = log
    ? logSpace(low, high, count)
    : Array.from({ length: count }, (_, k) => low + ((high - low) * k) / (count - 1));
  return whole
    ? [...new Set(values.map(Math.round))].filter((value) => value >= low && value <= high)
    : values;
}
