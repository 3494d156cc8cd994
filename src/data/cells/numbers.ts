import type { Decimal } from "../read-settings";

export const EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const [SPACE, PLUS, MINUS, POINT, ZERO, NINE] = [..." +-.09"].map((sign) => sign.charCodeAt(0));

export const isDigit = (code: number): boolean => code >= ZERO && code <= NINE;

/**
 * The fast path: digits with an optional sign and decimal mark (given as a character code), or NaN.
 * Up to 15 digits and their power of ten are both exact, so one division rounds just as `Number` does.
 */
export function plainNumber(cell: string, mark: number): number {
  const end = cell.length;
  let at = 0;
  while (at < end && cell.charCodeAt(at) === SPACE) at++;
  if (at === end) return Number.NaN;
  const sign = cell.charCodeAt(at);
  if (sign === MINUS || sign === PLUS) at++;
  let whole = 0;
  let digits = 0;
  let markAt = -1;
  for (; at < end; at++) {
    const code = cell.charCodeAt(at);
    if (code >= ZERO && code <= NINE) {
      whole = whole * 10 + (code - ZERO);
      digits++;
    } else if (code === mark && markAt < 0) markAt = at;
    else return markAt >= 0 && (code | 32) === 101 ? longNumber(cell, mark) : Number.NaN;
  }
  if (digits === 0) return Number.NaN;
  if (digits > EXACT_DIGITS) return longNumber(cell, mark);
  const value = markAt < 0 ? whole : whole / POWERS_OF_TEN[end - 1 - markAt];
  return sign === MINUS ? -value : value;
}

/** Many digits, or an exponent. */
function longNumber(cell: string, mark: number): number {
  const value = Number(mark === POINT ? cell : cell.replace(",", "."));
  return Number.isFinite(value) ? value : Number.NaN;
}

const CURRENCY =
  /^(?:[A-Z]{0,3}\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|TWD|SEK|NOK|DKK|PLN|Rs\.?|kr\.?|zł)(?![a-zA-Z]))/u;
const TRAILING_UNIT = /(?:%|\p{Sc}|USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|kr\.?|zł|Kč|元)$/u;
// Groups of two are Indian lakhs and crores.
const FIGURES: Record<Decimal, RegExp> = {
  ".": /^(?:(?:\d+|[1-9]\d{0,2}(?:(?:[, '’]\d{3})+|(?:,\d\d)+,\d{3}))(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ",": /^(?:(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?|,\d+)(?:e[+-]?\d+)?$/i,
};
const GROUPING: Record<Decimal, RegExp> = { ".": /[, '’]/g, ",": /[. '’]/g };
const LONGEST_NUMBER = 400;

/** A number in any dress: grouped, signed in any way, as money or as a percentage. Otherwise NaN. */
export function parseNumber(cell: string, decimal: Decimal): number {
  if (cell.length > LONGEST_NUMBER || !/[\d０-９–—−-]/.test(cell)) return Number.NaN;
  const simple = figures(undress(cell), decimal);
  return Number.isNaN(simple) ? dressedNumber(cell, decimal) : simple;
}

/** Takes off the commonest dress, a currency sign or a percent sign, without the cost of a pattern. */
function undress(cell: string): string {
  if ("$€£".includes(cell[0])) return cell.slice(1);
  return cell.endsWith("%") ? cell.slice(0, -1) : cell;
}

function figures(text: string, decimal: Decimal): number {
  if (!FIGURES[decimal].test(text)) return Number.NaN;
  const mark = decimal.charCodeAt(0);
  const digits = text.replace(GROUPING[decimal], "");
  // The fast path declines only the likes of 1e3.
  return plainNumber(digits, mark) || longNumber(digits, mark);
}

function dressedNumber(cell: string, decimal: Decimal): number {
  let text = cell.normalize("NFKC").replace(/[−–—]/g, "-").trim();
  const strip = (pattern: RegExp, rest = ""): boolean => {
    if (!pattern.test(text)) return false;
    text = text.replace(pattern, rest).trim();
    return true;
  };
  const stripMinus = (): boolean => strip(/^\((.*)\)$/, "$1") || strip(/^-(?=.)/) || strip(/(?<=\d)-$/);
  // Spreadsheets guard a value with an apostrophe, or wrap it as ="12".
  strip(/^(?:'|\+|="(.*)"$)/, "$1");
  const outerMinus = stripMinus();
  const hasUnit = strip(CURRENCY) || strip(TRAILING_UNIT);
  // Accounts write no money as a dash on either side of the currency.
  if (hasUnit && text === (outerMinus ? "" : "-") && !cell.includes("%")) return 0;
  const isNegative = outerMinus || stripMinus();
  const value = figures(text, decimal);
  return isNegative ? -value : value;
}

const SAME_CURRENCY = new Map(
  Object.entries({
    USD: "$",
    US$: "$",
    EUR: "€",
    GBP: "£",
    JPY: "¥",
    CNY: "¥",
    元: "¥",
    INR: "₹",
    Rs: "₹",
  }).concat(Object.entries({ CAD: "C$", CA$: "C$", AUD: "A$", AU$: "A$", TWD: "NT$", PLN: "zł" })),
);

/** The currency or percent sign of a cell that holds a number. */
export function signOf(cell: string): string | undefined {
  if ("$€£".includes(cell[0])) return cell[0];
  if (cell.endsWith("%")) return "%";
  const sign = /[A-Z]{0,3}\p{Sc}|[%％元]|\p{L}{2,3}/u.exec(cell)?.[0].normalize("NFKC");
  return sign && (SAME_CURRENCY.get(sign) ?? sign);
}

/** The same for CC and cc, and for year and years, but not for mW and MW. */
const unitKey = (unit: string): string =>
  unit.replace(/(?<=\p{L}{2})s$/u, "").replace(/[^M]/g, (letter) => letter.toLowerCase());

/** A cell without the unit at its end, if it has that one. */
export function withoutUnit(cell: string, unit: string): string {
  if (cell.endsWith(unit)) return cell.slice(0, -unit.length).trim();
  const [, figure, own] = /^(.*\d) ?(\D+)$/.exec(cell) ?? [];
  return own && unitKey(own) === unitKey(unit) ? figure : cell;
}

const SHORTENED = /^(.*\d) ?([kKmMB]|[mb]n)$/;
const PLACES: Record<string, number> = { k: 3, K: 3, m: 6, M: 6, mn: 6, B: 9, bn: 9 };

/** `4.3k` is 4.3 with the point moved three places. */
export function shortened(cell: string): { figure: string; places: number } | undefined {
  const [, figure, suffix] = SHORTENED.exec(cell) ?? [];
  const isNumber =
    figure && !(Number.isNaN(parseNumber(figure, ".")) && Number.isNaN(parseNumber(figure, ",")));
  return isNumber ? { figure, places: PLACES[suffix] } : undefined;
}

/** Moves the decimal point. Multiplying would round: 0.07 × 100 is 7.000000000000001. */
export function shifted(value: number, places: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return exponent ? Number(`${digits}e${Number(exponent) + places}`) : value;
}

/** Whether a plain number's mark could also be a thousands separator, as that of 1.234 could. */
export const couldBeGrouped = (cell: string, mark: number): boolean =>
  cell.length > 4 && cell.charCodeAt(cell.length - 4) === mark && /^ *[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
