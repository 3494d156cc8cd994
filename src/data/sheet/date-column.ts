import { DateReader } from "../cells/dates";
import { type Shift, zoneOf } from "../time/zone";
import type { Dates } from "./sheet";

/** Reads a column's dates day first, and keeps what else they may mean. */
export class DateColumn {
  private readonly reader = new DateReader();
  private hasYear: boolean | undefined;
  /** The other reading of each row, from the first whose order matters. */
  private other: { from: number; instants: number[] } | undefined;
  /** The rows at which the offset changes. */
  private readonly shifts: Shift[] = [];

  read(text: string, row: number): number | undefined {
    const date = this.reader.read(text);
    if (!date) return undefined;
    this.hasYear ??= date.hasYear;
    if (date.offset !== this.shifts.at(-1)?.offset) this.shifts.push({ from: row, offset: date.offset });
    if (date.dependsOnOrder) this.other ??= { from: row, instants: [] };
    if (this.other) this.other.instants[row - this.other.from] = date.monthFirst;
    return date.dayFirst;
  }

  /** `values` are what `read` gave for each row. */
  finish(values: Float64Array): Dates | undefined {
    const { hasYear, other, shifts } = this;
    if (hasYear === undefined) return undefined;
    const monthFirst =
      other &&
      values.map((value, row) =>
        row < other.from ? value : (other.instants[row - other.from] ?? Number.NaN),
      );
    return {
      hasYear,
      zone: zoneOf(values, shifts),
      monthFirst,
      monthFirstZone: monthFirst && zoneOf(monthFirst, shifts),
    };
  }
}
