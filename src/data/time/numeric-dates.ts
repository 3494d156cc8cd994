import type { Field } from "../sheet/sheet";
import { allPresent, isPresent } from "../statistics";
import { DAY, dayStart, HOUR, MINUTE, SECOND } from "./calendar";

/** A way to write an instant as one number. `read` gives NaN for a number that does not fit it. */
interface Notation {
  description: string;
  /** Whether the numbers could as well be measurements, so that only the column's name can tell. */
  needsName: boolean;
  read: (value: number) => number;
}

const TIME_NAME =
  /date|(?:^|[^a-z])time(?:$|[^a-z])|timestamp|epoch|datum|fecha|^(?:ts|dt|day|month|year|period)$|yyyymm|日期|時間|时间/i;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

const within = (value: number, least: number, greatest: number): number =>
  value >= least && value <= greatest ? value : Number.NaN;

/** YYYYMMDD followed by `timeDigits` digits of hhmmss. */
function compact(value: number, timeDigits: number): number {
  const full = Number.isInteger(value) ? value * 10 ** (6 - timeDigits) : Number.NaN;
  const pair = (place: number): number => Math.floor(full / 100 ** place) % 100;
  const day = dayStart(within(Math.floor(full / 1e10), 1700, 2200), pair(4), pair(3));
  return (
    day + within(pair(2), 0, 24) * HOUR + within(pair(1), 0, 59) * MINUTE + within(pair(0), 0, 59) * SECOND
  );
}

function fractionalYear(value: number): number {
  const months = within(value, 1700, 2200) * 12;
  return Math.abs(months - Math.round(months)) < 0.07
    ? Date.UTC(1700, Math.round(months) - 1700 * 12)
    : Number.NaN;
}

const NOTATIONS: Notation[] = [
  ...["", "hh", "hhmm", "hhmmss"].map((time) => ({
    description: `YYYYMMDD${time}`,
    needsName: false,
    read: (value: number) => compact(value, time.length),
  })),
  { description: "YYYYMM", needsName: true, read: (value) => compact(value * 100 + 1, 0) },
  { description: "years", needsName: true, read: fractionalYear },
  {
    description: "a spreadsheet's serial dates",
    needsName: true,
    read: (value) => {
      // Serial dates are rounded, often to five decimals: just under a second.
      const time = within(value, 10_000, 80_000) * DAY;
      const minute = Math.round(time / MINUTE) * MINUTE;
      return (
        SPREADSHEET_EPOCH +
        (Math.abs(time - minute) < SECOND / 2 ? minute : Math.round(time / SECOND) * SECOND)
      );
    },
  },
  {
    description: "seconds since 1970",
    needsName: true,
    read: (value) => Math.round(within(value, 1e8, 5e9) * SECOND),
  },
  { description: "milliseconds since 1970", needsName: true, read: (value) => within(value, 1e11, 5e12) },
];

/** A column of numbers read as instants, if it can be. `isChosen` says that the user named it as the time. */
export function numericDates(
  field: Field,
  isChosen: boolean,
): (Notation & { instants: Float64Array }) | undefined {
  if (field.kind !== "number") return undefined;
  const isNamed = isChosen || TIME_NAME.test(field.name);
  const notation = NOTATIONS.find(
    ({ needsName, read }) =>
      (isNamed || !needsName) && allPresent(field.values, (value) => isPresent(read(value))),
  );
  return notation && { ...notation, instants: field.values.map(notation.read) };
}
