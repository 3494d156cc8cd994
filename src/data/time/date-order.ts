import type { DateOrder } from "../read-settings";
import type { Report } from "../report";
import type { Field } from "../sheet/sheet";
import { countWhere, isPresent, sameValue } from "../statistics";
import { quoted } from "../wording";
import { formatInstant } from "./calendar";
import { timeFields } from "./candidates";
import { withTimes } from "./parts";
import { regularity } from "./step";
import { UTC } from "./zone";

export interface OrderVerdict {
  order: DateOrder;
  /** Why the order is no more than a guess, if it is. */
  doubt?: string;
}

/** A reading with fewer regular steps than this share is no series, and its lead may be chance. */
const REGULAR_SHARE = 0.6;

function isOrdered(instants: Float64Array): boolean {
  const rises = instants.some((instant, row) => instant > instants[row - 1]);
  return !(rises && instants.some((instant, row) => instant < instants[row - 1]));
}

/** Positive if the first reading has the more regular steps, or else is the only one in order; 0 if neither. */
function evidence(first: Float64Array, second: Float64Array): number {
  const [one, other] = [regularity(first), regularity(second)];
  if (one !== other && Math.max(one, other) >= REGULAR_SHARE) return one - other;
  return first.length > 10 ? Number(isOrdered(first)) - Number(isOrdered(second)) : 0;
}

function judge(field: Field, monthFirst: Float64Array, fields: Field[]): OrderVerdict {
  const { name, values: dayFirst, dates } = field;
  const onlyDayFirst = countWhere(
    dayFirst,
    (instant, row) => isPresent(instant) && !isPresent(monthFirst[row]),
  );
  const onlyMonthFirst = countWhere(
    monthFirst,
    (instant, row) => isPresent(instant) && !isPresent(dayFirst[row]),
  );
  if (onlyDayFirst + onlyMonthFirst > 0) {
    const order = onlyDayFirst >= onlyMonthFirst ? "day-first" : "month-first";
    const isMixed = Math.min(onlyDayFirst, onlyMonthFirst) * 20 > Math.max(onlyDayFirst, onlyMonthFirst);
    if (!isMixed) return { order };
    return {
      order,
      doubt: `Column ${quoted(name)} mixes day-first and month-first dates. Correct them, or set the date order to leave the others out.`,
    };
  }
  const differing = dayFirst.findIndex((instant, row) => !sameValue(instant, monthFirst[row]));
  if (differing < 0) return { order: "day-first" };
  // Three days and three months are equally regular, until their hours are added.
  const times = timeFields(
    { instants: dayFirst, fields: [field], zone: dates?.zone ?? UTC, hasYear: true },
    fields,
  );
  const lead =
    evidence(withTimes(dayFirst, times), withTimes(monthFirst, times)) || evidence(dayFirst, monthFirst);
  const order = lead >= 0 ? "day-first" : "month-first";
  if (lead !== 0) return { order };
  const [one, other] = [dayFirst, monthFirst].map((instants) =>
    formatInstant(instants[differing], dates?.hasYear ?? true),
  );
  return {
    order,
    doubt: `The dates in column ${quoted(name)} could be day-first or month-first: one is either ${one} or ${other}. Set the date order.`,
  };
}

/** Settles the order of day and month in every date field, in place, and says how each was settled. */
export function settleDateOrders(
  fields: Field[],
  chosen: DateOrder | undefined,
  report: Report,
): Map<Field, OrderVerdict> {
  const verdicts = new Map<Field, OrderVerdict>();
  for (const field of fields) {
    const monthFirst = field.dates?.monthFirst;
    if (monthFirst) verdicts.set(field, chosen ? { order: chosen } : judge(field, monthFirst, fields));
  }
  const certain = [...verdicts.values()].find(({ doubt }) => !doubt);
  for (const [field, own] of verdicts) {
    const verdict = own.doubt && certain ? certain : own;
    const readings = [field.values, field.dates?.monthFirst ?? field.values];
    const [kept, other] = verdict.order === "day-first" ? readings : readings.reverse();
    const lost = countWhere(kept, (instant, row) => !isPresent(instant) && isPresent(other[row]));
    if (lost > 0)
      report.notes.push(
        `Dates in column ${quoted(field.name)} that cannot be ${verdict.order} count as missing: ${lost}.`,
      );
    field.values = kept;
    if (verdict.order === "month-first" && field.dates?.monthFirstZone)
      field.dates.zone = field.dates.monthFirstZone;
    verdicts.set(field, verdict);
  }
  return verdicts;
}
