import { formatNumber } from "../../math/format";

export interface NumberRule {
  min?: number;
  max?: number;
  whole?: boolean;
}

/** Reads a number as people type one: "1e-13", "0,02", "10,000". Returns what is wrong with it otherwise. */
export function parseTyped(
  text: string,
  { min = -Infinity, max = Infinity, whole }: NumberRule,
): number | string {
  const plain = text.normalize("NFKC").replace(/\s/g, "").replace(/[−–]/g, "-");
  const isGrouped =
    /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain) || (whole && /^[1-9]\d{0,2}(\.\d{3})+$/.test(plain));
  const digits = isGrouped ? plain.replace(whole ? /[.,](?=\d{3})/g : /,/g, "") : plain.replace(",", ".");
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) ? Number(digits) : NaN;
  if (!Number.isFinite(value)) return whole ? "Type a whole number" : "Type a number, like 0.01 or 1e-13";
  if (whole && !Number.isInteger(value)) return "Type a whole number";
  if (value < min) return min === Number.MIN_VALUE ? "Must be above 0" : `At least ${formatNumber(min, 9)}`;
  return value > max ? `At most ${formatNumber(max, 9)}` : value;
}

/** The shortest text that reads back as the same number. */
export function showTyped(value: number): string {
  const size = Math.abs(value);
  return size !== 0 && (size < 1e-4 || size >= 1e10)
    ? value.toExponential().replace("e+", "e")
    : String(value);
}
