import { DateReader, parseTimeOfDay } from "./dates";
import { parseNumber, plainNumber } from "./numbers";

/**
 * - `gap`: a customary way to write that there is no value.
 * - `doubt`: no value among numbers, but a word like any other among words.
 * - `trace`: no rain, or too little to measure.
 */
export type CellKind = "number" | "date" | "timeOfDay" | "gap" | "doubt" | "trace" | "word";

/**
 * Whether a trace is 0 depends on its measurement, which some layouts reveal only later. Until then it
 * travels as an infinity, which no cell can otherwise hold.
 */
export const TRACES = new Map([
  ["NR", -Infinity],
  ["T", Infinity],
]);

const GAP =
  /^(?:|na|n\/a|n\.a\.?|-?nan|nat|null|<na>|\\n|\?+|[-–—]+|\.+|…|no ?data|#[a-z/0 ]+[!?]|#n\/a|#nv|#{2,}|err:\d+)$/i;
const DOUBT = /^(?:[*#xA]|\*+|none|nil|missing|n\.?d\.?|[+-]?(?:inf|infinity|∞))$/i;
const FLAGGED = /^(?:-?\d+(?:[.,]\d+)? ?([*#]+|[a-z])|([<>]) ?=?\d+(?:[.,]\d+)?)$/i;
const POINT = ".".charCodeAt(0);

/** The instrument's flag on a reading such as `870*` or `<0.5`. */
export function flagOf(text: string): string | undefined {
  const match = FLAGGED.exec(text);
  return match?.[1] ?? match?.[2];
}

const LONGEST_GAP = 14;

export const isGap = (text: string): boolean => text.length <= LONGEST_GAP && GAP.test(text);

const dates = new DateReader();

/** What a trimmed cell could be, seen alone. */
export function kindOf(text: string): CellKind {
  if (!Number.isNaN(plainNumber(text, POINT))) return "number";
  if (isGap(text)) return "gap";
  if (TRACES.has(text)) return "trace";
  if (DOUBT.test(text)) return "doubt";
  if (!/[\d０-９\p{Sc}]/u.test(text)) return "word";
  if (!Number.isNaN(parseNumber(text, ".")) || !Number.isNaN(parseNumber(text, ","))) return "number";
  if (dates.read(text)) return "date";
  if (!Number.isNaN(parseTimeOfDay(text))) return "timeOfDay";
  return flagOf(text) ? "doubt" : "word";
}

export const isValue = (kind: CellKind): boolean =>
  kind === "number" || kind === "date" || kind === "timeOfDay";
