import * as v from "valibot";
import { SEPARATORS } from "./limits";

const text = v.pipe(v.string(), v.maxLength(500));
const spellings = v.pipe(v.array(text), v.maxLength(100));
const bound = v.optional(v.pipe(v.number(), v.finite()));

const names = v.array(v.string());
const separator = v.picklist(SEPARATORS);
const decimal = v.picklist([".", ","]);
const layout = v.picklist(["table", "hours", "long"]);
const dateOrder = v.picklist(["day-first", "month-first"]);
const headerRow = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(10_000));
const ROLES = ["train", "validation", "test", "unused"] as const;

/** What was detected when the data was accepted. It overrules whatever later rules would detect. */
const decided = v.strictObject({
  roles: v.optional(v.record(v.string(), v.picklist([...ROLES, "submission"]))),
  sheet: v.optional(v.string()),
  separator,
  headerRow,
  /** The same for each of several files, by its name. */
  shapes: v.optional(v.record(v.string(), v.strictObject({ separator, headerRow }))),
  hasTotals: v.optional(v.boolean()),
  decimal,
  layout,
  time: names,
  dateOrder: v.optional(dateOrder),
  station: v.optional(v.string()),
  /** Every other column holds numbers. */
  categories: names,
  unused: names,
  /** The values and words that were taken to mean missing. */
  codes: v.optional(v.array(v.strictObject({ spelling: v.string(), columns: names }))),
});

/** How to read the files. Whatever is left out is detected. */
export const readSettingsSchema = v.strictObject({
  /** A label that `TextDecoder` knows; UTF-8 by default. */
  encoding: v.optional(v.pipe(v.string(), v.maxLength(40))),
  /** A space stands for any run of spaces and tabs. */
  separator: v.optional(separator),
  decimal: v.optional(decimal),
  /** Counted from 1; 0 means that there is no header. */
  headerRow: v.optional(headerRow),
  layout: v.optional(layout),
  /** The columns that together give a row's time; empty for none. */
  time: v.optional(v.pipe(v.array(text), v.maxLength(6))),
  dateOrder: v.optional(dateOrder),
  /** Further spellings or values that count as missing. */
  missing: v.optional(spellings),
  /** Spellings or sentinels that would count as missing, to be kept as values. */
  keep: v.optional(spellings),
  /** Values outside a column's range count as missing. */
  ranges: v.optional(
    v.pipe(v.array(v.strictObject({ column: text, min: bound, max: bound })), v.maxLength(1_000)),
  ),
  /** What a column is to be, and further spellings or values that count as missing in it alone. */
  columns: v.optional(
    v.pipe(
      v.array(
        v.strictObject({
          column: text,
          type: v.optional(v.picklist(["number", "category", "unused"])),
          missing: v.optional(spellings),
        }),
      ),
      v.maxLength(5_000),
    ),
  ),
  /** What a bare 0.05 is in a column of percentages: 5% (`fractions`) or 0.05%. */
  percent: v.optional(v.picklist(["fractions", "percentages"])),
  /** Keeps the rows that would be left out as totals. */
  keepTotals: v.optional(v.boolean()),
  /** Gives the columns, and a week without its weekend, the meaning that they had in version 1 of the stored format. */
  legacyTypes: v.optional(v.boolean()),
  /** Reads by the rules of versions 1 and 2 of the stored format, which did not store what was decided. */
  legacyRules: v.optional(v.boolean()),
  /** Scores held-out rows that training has too, as those versions did. It ends when a file is added. */
  scoresSeenRows: v.optional(v.boolean()),
  /** What each file is for, by its name. */
  roles: v.optional(v.pipe(v.record(v.string(), v.picklist(ROLES)), v.maxEntries(2_000))),
  station: v.optional(text),
  /** A workbook's sheet, by name. */
  sheet: v.optional(text),
  decided: v.optional(decided),
});

export type ReadSettings = v.InferOutput<typeof readSettingsSchema>;
export type Separator = NonNullable<ReadSettings["separator"]>;
export type Decimal = NonNullable<ReadSettings["decimal"]>;
export type Layout = NonNullable<ReadSettings["layout"]>;
export type DateOrder = NonNullable<ReadSettings["dateOrder"]>;
export type FileRole = NonNullable<ReadSettings["roles"]>[string];
export type ColumnSettings = NonNullable<ReadSettings["columns"]>[number];
export type ColumnType = NonNullable<ColumnSettings["type"]>;
