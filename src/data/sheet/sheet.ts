import type { Named } from "../dataset";
import type { Decimal } from "../read-settings";
import type { Zone } from "../time/zone";

export type FieldKind = "number" | "date" | "timeOfDay" | "text";

/** A column as read, before its role is known. */
export interface Field extends Named {
  /** False if the name was made up. */
  isNamed: boolean;
  kind: FieldKind;
  /** Numbers, instants, times of day or indices into `levels`; NaN where missing. */
  values: Float64Array;
  /** In order of first appearance. */
  levels: string[];
  /** For text with too many levels to hold, whose later rows then point past the end of `levels`. */
  hasMoreLevels?: boolean;
  dates?: Dates;
  /** What followed each number. */
  unit?: { text: string; decimal: Decimal };
  /** The currency and percent signs among its numbers. */
  signs?: string[];
  /** Whether a high code such as 99999 may be a ceiling, as in a survey, and not only a failed reading. */
  mayBeCapped?: boolean;
  /** The least and greatest number, if cleaning found them and then changed nothing. */
  extremes?: [number, number];
  /** The codes that were found to mean missing. */
  sentinels?: number[];
}

export interface Dates {
  /** Present if the order matters, and `values` is then the day-first reading. */
  monthFirst?: Float64Array;
  monthFirstZone?: Zone;
  zone: Zone;
  hasYear: boolean;
}

export interface Sheet {
  rowCount: number;
  fields: Field[];
}

export const numberField = (name: string, values: Float64Array): Field => ({
  name,
  isNamed: true,
  kind: "number",
  values,
  levels: [],
});

/** The text of one of a text or number field's values; an ellipsis for text that was not held. */
export const labelOf = ({ kind, levels }: Field, value: number): string =>
  kind === "text" ? (levels[value] ?? "…") : String(value);

/** The text fields that hold a level for every row. */
export const labelFields = ({ fields }: Sheet): Field[] =>
  fields.filter((field) => field.kind === "text" && !field.hasMoreLevels && field.levels.length > 0);
