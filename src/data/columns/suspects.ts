import { counted } from "../../math/format";
import type { Column } from "../dataset";
import type { Report } from "../report";
import type { Field } from "../sheet/sheet";
import { countWhere, extent, isPresent, quantiles } from "../statistics";

/** Fewer rows say too little about what is usual. */
const FEWEST_ROWS = 20;
const RARE_SHARE = 0.02;
/** A spike lies this many times the usual range beyond it. */
const SPIKE_REACH = 4;
const SIGNED_NAME = /temp|dew|°|profit|change|balance/i;

function doubts({ name, values }: Column, { extremes }: Field): string[] {
  const [low, median, high] = quantiles(values, [0.02, 0.5, 0.98]);
  const [least, greatest] = extremes ?? extent(values);
  const found: string[] = [];
  if (least < 0 && median > 0 && !SIGNED_NAME.test(name)) {
    const count = countWhere(values, (value) => value < 0);
    const isRare = count <= Math.max(1, RARE_SHARE * countWhere(values, isPresent));
    if (isRare)
      found.push(`${counted(count, "negative value")}, down to ${least}, where the rest are not negative.`);
  }
  // A column that is mostly at its floor, as rainfall is, consists of spikes.
  const reach = median > low ? SPIKE_REACH * (high - low) : Infinity;
  const extreme = greatest - high > low - least ? greatest : least;
  const isFar = (value: number): boolean => value > high + reach || value < low - reach;
  if (isFar(extreme)) {
    found.push(
      `${counted(countWhere(values, isFar), "value")} far from the usual ${low} to ${high}, reaching ${extreme}.`,
    );
  }
  return found;
}

/** Values that may be faults. They stay, and the user can rule them out with a range. */
export const findSuspects = (columns: Column[], fields: Field[]): Report["suspects"] =>
  columns.flatMap((column, k) =>
    column.role === "measurement" && column.values.length >= FEWEST_ROWS
      ? doubts(column, fields[k]).map((message) => ({ column: column.name, message }))
      : [],
  );
