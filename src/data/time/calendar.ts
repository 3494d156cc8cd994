export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const MONTH_LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export const isLeapYear = (year: number): boolean => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);

/** Midnight in UTC, or NaN if there is no such day. */
export function dayStart(year: number, month: number, day: number): number {
  const length = month === 2 && !isLeapYear(year) ? 28 : MONTH_LENGTHS[month - 1];
  return year >= 1000 && year < 3000 && day >= 1 && day <= length
    ? Date.UTC(year, month - 1, day)
    : Number.NaN;
}

/** How much of `2003-08-04 13:00:00.000` to write. */
const LENGTHS = { day: 10, minute: 16, second: 19, millisecond: 23 };

type Precision = keyof typeof LENGTHS;

function exactPrecision(instant: number): Precision {
  if (instant % DAY === 0) return "day";
  if (instant % MINUTE === 0) return "minute";
  return instant % SECOND === 0 ? "second" : "millisecond";
}

/** In ISO order, and by default as briefly as is exact. */
export const instantText = (instant: number, precision = exactPrecision(Math.trunc(instant))): string =>
  new Date(instant).toISOString().replace("T", " ").slice(0, LENGTHS[precision]);

/** The same, with a placeholder where the file has no year. */
export const formatInstant = (instant: number, hasYear: boolean): string =>
  instantText(instant).replace(/^\d{4}/, (year) => (hasYear ? year : "yyyy"));
