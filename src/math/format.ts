import { magnitude, powerOfTen } from "./portable";

/** Groups digits by hand, as the first use of `Intl` takes longer than reading a small file. */
export const formatCount = (count: number): string => count.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");

/** A number for people to read, to `digits` significant digits. Never "NaN" or "Infinity". */
export function formatNumber(value: number | null | undefined, digits = 4): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(digits));
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return rounded.toExponential().replace("e+", "e");
  if (Math.abs(rounded) < 1000) return String(rounded);
  return Number.isInteger(rounded)
    ? formatCount(value)
    : rounded.toLocaleString("en-US", { maximumFractionDigits: 20 });
}

/** Like `formatNumber`, but keeps trailing zeros so that a column of figures lines up. */
export function formatFigure(value: number | null | undefined, digits = 4): string {
  const plain = typeof value === "number" && Math.abs(value) >= 1e-4 && Math.abs(value) < 999.5;
  // With fewer digits than the whole part has, `toPrecision` would write 8.4e+2.
  const text = plain ? value.toPrecision(digits) : null;
  return text && !text.includes("e") ? text : formatNumber(value, digits);
}

/** To two digits, but "nearly all" is never rounded to "all". */
export function formatPercent(share: number): string {
  const percent = formatNumber(100 * share, 2);
  return percent === "100" && share < 1 ? "over 99%" : `${percent}%`;
}

/** A share of examples, to a tenth of a percent. */
export const formatShare = (share: number): string =>
  Number.isNaN(share) ? "–" : `${(100 * share).toFixed(1)}%`;

/** "1 epoch", "1,000 epochs" */
export const counted = (count: number, noun: string): string =>
  `${Number.isSafeInteger(count) ? formatCount(count) : formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** "a", "a and b", "a, b and c" */
export const listed = (items: string[]): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;

/** Joins those that apply. */
export const sentences = (notes: (string | false | undefined)[]): string => notes.filter(Boolean).join(" ");

export const roundTo = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** Rounds a positive number down, for a value that must stay on the safe side of a limit. */
export function roundDown(value: number, digits: number): number {
  const unit = powerOfTen(magnitude(value) - digits + 1);
  return roundTo(Math.floor(value / unit + 1e-9) * unit, digits);
}

/** Three digits, or as many as it takes to tell apart the ends of a band this wide. */
export function formatWithin(value: number, width: number): string {
  if (!(width > 0) || value === 0 || !Number.isFinite(value + width)) return formatNumber(value);
  const digits = magnitude(value) - magnitude(width) + 2;
  return formatNumber(value, Math.min(12, Math.max(3, digits)));
}

/** "at epoch 3", or with a fraction "during epoch 4". */
export const atEpoch = (epoch: number): string =>
  `${Number.isInteger(epoch) ? "at" : "during"} epoch ${formatCount(Math.ceil(epoch))}`;
