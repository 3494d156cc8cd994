import { formatCount } from "../math/format";
import type { Clock, Dataset, Table } from "./dataset";
import { InputError } from "./input-error";
import type { Period } from "./period-schema";
import { DAY, instantText, MINUTE, SECOND } from "./time/calendar";
import { instantAt, localTime } from "./time/zone";

export type { Period };

const [EARLIEST, LATEST] = ["0000-00-00T00:00:00.000Z", "0000-00-00T23:59:59.999Z"];

/** A period's first and last instant, or row. One that ends on a day includes all of that day. */
export function boundsOf({ from, to }: Period, clock: Pick<Clock, "zone"> | null): [number, number] {
  const place = (end: string | number, rest: string): number =>
    typeof end === "number"
      ? end
      : clock
        ? instantAt(Date.parse(end.replace(" ", "T") + rest.slice(end.length)), clock.zone)
        : Number.NaN;
  return [place(from, EARLIEST), place(to, LATEST)];
}

type Timing = Pick<Clock, "step" | "zone" | "hasYear">;

/** A time as the file writes it, as finely as its steps need. */
export function written(instant: number, { step: { unit, size }, zone }: Timing): string {
  const finest = size >= MINUTE ? "minute" : size >= SECOND ? "second" : "millisecond";
  return instantText(localTime(instant, zone), unit === "millisecond" && size < DAY ? finest : "day");
}

/** From one instant to another or, without a clock, from one row to another. */
export const periodBetween = ([first, last]: number[], clock: Timing | null): Period =>
  clock ? { from: written(first, clock), to: written(last, clock) } : { from: first, to: last };

export function describePeriod({ from, to }: Period, clock: Timing | null): string {
  if (typeof from === "number") return `rows ${formatCount(from)} to ${formatCount(Number(to))}`;
  return [from, String(to)].map((end) => end.replace("T", " ").slice(clock?.hasYear ? 0 : 5)).join(" to ");
}

/** 1 for each row that lies in one of the periods. */
function rowsIn({ rowCount, clock }: Table, periods: Period[]): Uint8Array {
  const marks = new Uint8Array(rowCount);
  for (const period of periods) {
    const [first, last] = boundsOf(period, clock);
    const isOfRows = typeof period.from === "number";
    if (!(first <= last)) {
      const fault = isOfRows || clock ? "is not a real one" : "is of times, and the table has none";
      throw new InputError(`The period to leave out, ${period.from} to ${period.to}, ${fault}. Correct it.`);
    }
    if (isOfRows || !clock) marks.fill(1, first - 1, last);
    else
      for (let at = 0; at < rowCount; at++)
        if (clock.instants[at] >= first && clock.instants[at] <= last) marks[at] = 1;
  }
  return marks;
}

/** The dataset with the periods' rows marked as skipped. It shares its columns with the original. */
export const withoutPeriods = (dataset: Dataset, periods: Period[] = []): Dataset =>
  periods.length === 0
    ? dataset
    : { ...dataset, table: { ...dataset.table, skipped: rowsIn(dataset.table, periods) } };
