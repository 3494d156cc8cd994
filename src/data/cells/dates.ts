import { DAY, dayStart, HOUR, MINUTE, SECOND } from "../time/calendar";
import { monthNumber } from "./months";

/** Stands in for a placeholder such as `yyyy`. It is a leap year, so that 29 February can be read. */
export const PLACEHOLDER_YEAR = 2000;

export interface DateReading {
  /** The instant in UTC under each order, NaN if that order gives no date. */
  dayFirst: number;
  monthFirst: number;
  /** False when the year leads or the month is named. */
  dependsOnOrder: boolean;
  offset: number;
  hasYear: boolean;
}

const TIME_OF_DAY = /^(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?)? ?(?:([ap])\.?m\.?)?$/i;

/** Milliseconds since midnight, 24:00 being the end of the day; otherwise NaN. */
export function parseTimeOfDay(text: string): number {
  const match = TIME_OF_DAY.exec(text);
  if (!match) return Number.NaN;
  const [, hours, minutes = "0", seconds = "0", half] = match;
  const second = Number(seconds.replace(",", "."));
  if (Number(minutes) > 59 || second > 60 || (half && Number(hours) > 12)) return Number.NaN;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  const time = hour * HOUR + Number(minutes) * MINUTE + Math.round(second * SECOND);
  return time <= DAY ? time : Number.NaN;
}

type Day = Omit<DateReading, "offset">;

const YEAR_FIRST =
  /^(\d{3,4}|[yx?]{4})[-/.年] ?(\d\d?|[a-zà-ž]{3,12})(?:[-/.月] ?(\d\d?)日?|月)?(?=$|[ T_,:])/i;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d|[yx?]{4})(?=$|[ T_,])/i;
const DAY_THEN_NAME =
  /^(\d\d?)(?:st|nd|rd|th|er)?[-/. ]*(?:de )?([a-zà-ž]{3,12})[-/., ]*(?:de )?(\d{4}|\d\d)(?=$|[ T_,:])/i;
const NAME_THEN_DAY = /^([a-zà-ž]{3,12})[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{4}|\d\d)(?=$|[ T_,])/i;
// `Set 10` and `Gen 12` are likelier labels than Italian months.
const MONTH_THEN_YEAR =
  /^(?!(?:set|gen|out|mag) \d\d$)(?:([a-zà-ž]{3,12})[-/., ]+(?:de )?(\d{4}|\d\d)|(\d\d?)[-/](\d{4}))$/i;
export const YEAR_THEN_NAME = /^(\d{4}),? ?(?:([a-z]{3,9})|M(\d\d))$/i;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?=[ T_:])/;
const QUARTER = /^(?:(\d{4})[- ]?Q([1-4])|Q([1-4])[- ](\d{4}))$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

function yearNumber(text: string): number {
  const year = Number(text);
  if (Number.isNaN(year)) return PLACEHOLDER_YEAR;
  // Three digits are a year of Taiwan's calendar; two pivot where POSIX puts it.
  if (text.length === 3) return year < 150 ? year + 1911 : Number.NaN;
  return text.length === 2 ? year + (year < 69 ? 2000 : 1900) : year;
}

function fixedDay(year: string, month: string, day = "1"): Day {
  const start = dayStart(yearNumber(year), Number(month) || monthNumber(month), Number(day));
  return { dayFirst: start, monthFirst: start, dependsOnOrder: false, hasYear: !Number.isNaN(Number(year)) };
}

function eitherDay(first: string, second: string, year: string): Day {
  return {
    ...fixedDay(year, second, first),
    monthFirst: fixedDay(year, first, second).dayFirst,
    dependsOnOrder: true,
  };
}

const DAY_FORMS: [RegExp, (parts: string[]) => Day][] = [
  [YEAR_FIRST, ([, year, month, day]) => fixedDay(year, month, day)],
  [YEAR_LAST, ([, first, second, year]) => eitherDay(first, second, year)],
  [DAY_THEN_NAME, ([, day, month, year]) => fixedDay(year, month, day)],
  [NAME_THEN_DAY, ([, month, day, year]) => fixedDay(year, month, day)],
  [MONTH_THEN_YEAR, (parts) => fixedDay(parts[2] ?? parts[4], parts[1] ?? parts[3])],
  [YEAR_THEN_NAME, ([, year, name, number]) => fixedDay(year, name ?? number)],
  [COMPACT, ([, year, month, day]) => fixedDay(year, month, day)],
  [QUARTER, (parts) => fixedDay(parts[1] ?? parts[4], String(3 * Number(parts[2] ?? parts[3]) - 2))],
];

interface Time {
  sinceMidnight: number;
  offset: number;
}

const ZONE = / ?(?:(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?(?: UTC)?|Z|UTC|GMT|[A-Z]{1,3}T)$/;

/** What follows the day: perhaps a time, perhaps with a zone. A zone's abbreviation is read as local time. */
function parseTime(rest: string): Time {
  const zone = ZONE.exec(rest);
  const offset = zone?.[1]
    ? Number(`${zone[1]}1`) * (Number(zone[2]) * HOUR + Number(zone[3] ?? 0) * MINUTE)
    : 0;
  const text = rest
    .slice(0, zone?.index)
    .replace(/^[ T_,:]+(?:at )?/i, "")
    .replace(/^(\d\d)(\d\d)(\d\d)?$/, (_, hour, minute, second = "00") => `${hour}:${minute}:${second}`);
  return { sinceMidnight: text === "" ? 0 : parseTimeOfDay(text), offset };
}

const LONGEST_DATE = 60;
const REMEMBERED_TIMES = 2000;

/** Reads the dates of one column. Neighbouring rows share their day and times recur, so both are remembered. */
export class DateReader {
  private dayText = "";
  private day: Day | null = null;
  private readonly times = new Map<string, Time>();

  read(cell: string): DateReading | null {
    if (cell.length > LONGEST_DATE) return null;
    const next = cell[this.dayText.length];
    const isSameDay = (next === " " || next === "T") && cell.startsWith(this.dayText);
    if (!(isSameDay && this.day)) this.readDay(cell);
    if (!this.day) return null;
    const { dayFirst, monthFirst, dependsOnOrder, hasYear } = this.day;
    const { sinceMidnight, offset } = this.readTime(cell.slice(this.dayText.length));
    const shift = sinceMidnight - offset;
    if (Number.isNaN(shift) || (Number.isNaN(dayFirst) && Number.isNaN(monthFirst))) return null;
    return { dayFirst: dayFirst + shift, monthFirst: monthFirst + shift, dependsOnOrder, hasYear, offset };
  }

  private readDay(cell: string): void {
    this.day = null;
    const start = WEEKDAY.exec(cell)?.[0].length ?? 0;
    for (const [form, toDay] of DAY_FORMS) {
      const match = form.exec(cell.slice(start));
      if (!match) continue;
      this.dayText = cell.slice(0, start + match[0].length);
      this.day = toDay(match);
      return;
    }
  }

  private readTime(rest: string): Time {
    let time = this.times.get(rest);
    if (!time) {
      time = parseTime(rest.normalize("NFKC"));
      if (this.times.size < REMEMBERED_TIMES) this.times.set(rest, time);
    }
    return time;
  }
}
