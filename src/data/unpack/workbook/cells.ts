import { shifted } from "../../cells/numbers";
import type { Decimal } from "../../read-settings";
import { DAY, HOUR, instantText, SECOND } from "../../time/calendar";

// A cell becomes text that the reader can take in only one way.

/** A workbook stores dates and times as counts of days. Only the cell's format tells them from numbers. */
export interface TimeFormat {
  showsDay: boolean;
  /** In milliseconds. Times filled in by formula drift below what they show. */
  precision: number;
}

export type CellFormat = TimeFormat | "percent" | null;

/**
 * Formats that are given by number alone, with a code like theirs. The East Asian and Thai ones are dates in one
 * country and times in another, so there the value decides.
 */
const BUILT_IN: [first: number, last: number, code: string][] = [
  [9, 10, "0%"],
  [14, 17, "d"],
  [18, 21, "h"],
  [22, 22, "d"],
  [27, 36, "h"],
  [45, 46, "h"],
  [47, 47, "s.0"],
  [50, 58, "h"],
  [67, 68, "0%"],
  [71, 81, "h"],
];

export function cellFormat(id: number, customCode?: string): CellFormat {
  const code = customCode ?? BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? "";
  // Without literal text, padding, colours and currencies.
  const symbols = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, "").replace(/s\.0+/i, "s.");
  if (symbols.includes("%")) return "percent";
  if (!/[ymdhs]/i.test(symbols) || /[0#?]|general|standard/i.test(symbols)) return null;
  return { showsDay: /[yd]|^[^hs]*$/i.test(symbols), precision: /s\./i.test(symbols) ? 1 : SECOND };
}

const LAST_SERIAL = 2_958_465;
/** More days than this under a format such as `hh:mm` are a date, not a duration. */
const LONGEST_DURATION = 1000;
/** Excel counts a 29 February 1900, which never was. */
const FALSE_LEAP_DAY = 60;

export function timeText(serial: number, format: TimeFormat, isFrom1904: boolean): string {
  if (!(Math.abs(serial) <= LAST_SERIAL)) return String(serial);
  const elapsed = Math.round((serial * DAY) / format.precision) * format.precision;
  if (Math.abs(serial) < (format.showsDay ? 1 : LONGEST_DURATION)) {
    const hours = String(Math.floor(Math.abs(elapsed) / HOUR)).padStart(2, "0");
    const rest = new Date(Math.abs(elapsed)).toISOString().slice(13, -1).replace(".000", "");
    return `${elapsed < 0 ? "-" : ""}${hours}${rest}`;
  }
  const epoch = isFrom1904
    ? Date.UTC(1904, 0, 1)
    : Date.UTC(1899, 11, serial > 0 && serial < FALSE_LEAP_DAY ? 31 : 30);
  return instantText(epoch + elapsed);
}

export function numberText(value: number, decimal: Decimal): string {
  const text = String(value);
  // A fourth decimal keeps 1.234 from being taken for a thousand and more.
  const plain = text.at(-4) === "." && !text.includes("e") ? `${text}0` : text;
  return decimal === "." ? plain : plain.replace(".", decimal);
}

/** A workbook stores 58.1% as 0.581. */
export const percentText = (value: number, decimal: Decimal): string =>
  `${numberText(shifted(value, 2), decimal)}%`;

export function stringText(stored: string): string {
  const text = stored
    .replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\p{Cc}+/gu, " ")
    .trim();
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}
