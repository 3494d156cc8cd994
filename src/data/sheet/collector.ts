import { DateReader, parseTimeOfDay } from "../cells/dates";
import { type CellKind, flagOf, isGap, kindOf, TRACES } from "../cells/kinds";
import { couldBeGrouped, plainNumber } from "../cells/numbers";
import type { Decimal } from "../read-settings";
import { isPresent, tally } from "../statistics";
import { type Shift, zoneOf } from "../time/zone";
import { Marks } from "./marks";
import type { Dates, Field, FieldKind } from "./sheet";

export interface Format {
  kind: FieldKind;
  decimal: Decimal;
  /** What may follow each number, such as kg. */
  unit?: string;
}

export interface CollectorOptions {
  capacity: number;
  maxLevels: number;
  /** Whether the decimal mark was set, so that a number with the other one is missing. */
  isStrict: boolean;
  /** The settings of these names, in lower case. */
  missing: Set<string>;
  keep: Set<string>;
}

export const MAX_SPELLINGS = 20;
/** Text with too many levels to keep is only sampled, in case it turns out to be mostly numbers. */
const FREE_TEXT_STRIDE = 31;

/** Reads one column in a given format, and gathers the evidence on whether that format was right. */
export class Collector {
  readonly kinds: Record<CellKind, number> = {
    number: 0,
    date: 0,
    timeOfDay: 0,
    gap: 0,
    doubt: 0,
    trace: 0,
    word: 0,
  };
  readonly marks = new Marks();
  readonly missing = new Map<string, number>();
  /** The first different words. */
  readonly words = new Set<string>();

  private rows = 0;
  private values: Float64Array;
  private readonly levels = new Map<string, { code: number; kind: CellKind }>();
  private hasMoreLevels = false;
  private readonly dateReader = new DateReader();
  private dates: Omit<Dates, "zone"> | undefined;
  /** The rows at which the dates' offset changes. */
  private readonly shifts: Shift[] = [];

  constructor(
    readonly format: Format,
    private readonly options: CollectorOptions,
  ) {
    this.values = new Float64Array(options.capacity);
  }

  /** Reads one column of a batch of rows. */
  add(rows: string[][], column: number): void {
    while (this.rows + rows.length > this.values.length) this.grow();
    if (this.format.kind === "number") this.addNumbers(rows, column);
    else this.addOthers(rows, column);
    this.rows += rows.length;
  }

  private addNumbers(rows: string[][], column: number): void {
    const { values, marks, rows: start } = this;
    const { decimal } = this.format;
    const mark = decimal.charCodeAt(0);
    const { isSampling } = marks;
    let plain = 0;
    let proven = 0;
    for (let row = 0; row < rows.length; row++) {
      const cell = rows[row][column] ?? "";
      const value = plainNumber(cell, mark);
      if (Number.isNaN(value)) {
        values[start + row] = this.readNumber(cell.trim());
        continue;
      }
      values[start + row] = value;
      plain++;
      const isMarked = !Number.isInteger(value) || (cell.length > 2 && cell.includes(decimal));
      if (isMarked && couldBeGrouped(cell, mark)) marks.addAmbiguous(cell, decimal, value);
      else {
        if (isMarked) proven++;
        if (isSampling) marks.addCertain(value);
      }
    }
    this.kinds.number += plain;
    marks.proof[decimal] += proven;
  }

  private addOthers(rows: string[][], column: number): void {
    for (let index = 0; index < rows.length; index++) {
      const row = this.rows + index;
      const text = rows[index][column]?.trim() ?? "";
      this.values[row] = this.hasMoreLevels ? this.readFreeText(text, row) : this.readOther(text, row);
    }
  }

  private grow(): void {
    const enlarged = (values: Float64Array): Float64Array => {
      const larger = new Float64Array(Math.ceil(values.length * 1.5) + 16);
      larger.set(values);
      return larger;
    };
    this.values = enlarged(this.values);
    if (this.dates?.monthFirst) this.dates.monthFirst = enlarged(this.dates.monthFirst);
  }

  private readNumber(text: string): number {
    const { decimal, unit } = this.format;
    const figure = unit && text.endsWith(unit) ? text.slice(0, -unit.length).trim() : text;
    const value = this.isRuledOut(text)
      ? Number.NaN
      : this.marks.read(figure, decimal, this.options.isStrict);
    if (!Number.isNaN(value)) {
      this.kinds.number++;
      return value;
    }
    const kind = this.classify(text);
    this.kinds[kind]++;
    return kind === "trace" ? (TRACES.get(text) ?? Number.NaN) : this.miss(text);
  }

  private readOther(text: string, row: number): number {
    if (this.format.kind === "text") return this.readLevel(text);
    const value = this.format.kind === "date" ? this.readDate(text, row) : this.readTimeOfDay(text);
    if (value !== undefined) {
      this.kinds[this.format.kind]++;
      return value;
    }
    this.kinds[this.classify(text)]++;
    if (this.dates?.monthFirst) this.dates.monthFirst[row] = Number.NaN;
    return this.miss(text);
  }

  private readTimeOfDay(text: string): number | undefined {
    const time = parseTimeOfDay(text);
    return Number.isNaN(time) ? undefined : time;
  }

  private readDate(text: string, row: number): number | undefined {
    const date = this.dateReader.read(text);
    if (!date) return undefined;
    this.dates ??= { hasYear: date.hasYear };
    if (date.offset !== this.shifts.at(-1)?.offset) this.shifts.push({ from: row, offset: date.offset });
    if (date.dependsOnOrder) this.dates.monthFirst ??= this.values.slice();
    if (this.dates.monthFirst) this.dates.monthFirst[row] = date.monthFirst;
    return date.dayFirst;
  }

  private readLevel(text: string): number {
    let level = this.levels.get(text);
    if (!level) {
      const kind = this.classify(text);
      if (kind === "gap" && !this.isKept(text)) {
        this.kinds.gap++;
        return this.miss(text);
      }
      level = { code: this.levels.size, kind };
      if (this.levels.size < this.options.maxLevels) this.levels.set(text, level);
      else this.hasMoreLevels = true;
      if (kind === "number") this.marks.read(text, this.format.decimal);
    }
    this.kinds[level.kind]++;
    return level.code;
  }

  private readFreeText(text: string, row: number): number {
    if (row % FREE_TEXT_STRIDE === 0) this.kinds[this.classify(text)] += FREE_TEXT_STRIDE;
    return (this.isRuledOut(text) || isGap(text)) && !this.isKept(text) ? this.miss(text) : this.levels.size;
  }

  private isKept(text: string): boolean {
    return text !== "" && this.options.keep.has(text.toLowerCase());
  }

  private isRuledOut(text: string): boolean {
    const { missing } = this.options;
    return text === "" || (missing.size > 0 && missing.has(text.toLowerCase()));
  }

  private classify(text: string): CellKind {
    const kind = this.isRuledOut(text) ? "gap" : kindOf(text);
    if (kind === "word" && this.words.size < MAX_SPELLINGS) this.words.add(text);
    return kind;
  }

  private miss(text: string): number {
    const flag = text && flagOf(text);
    const spelling = flag ? `a number flagged ${flag}` : text;
    const hasRoom = this.missing.has(spelling) || this.missing.size < MAX_SPELLINGS;
    tally(this.missing, hasRoom ? spelling : "other text");
    return Number.NaN;
  }

  /** The values read so far. */
  get column(): Float64Array {
    return this.values.subarray(0, this.rows);
  }

  /** How many different numbers there are, counting no further than `most`. */
  distinctNumbers(most: number): number {
    if (this.format.kind === "text")
      return [...this.levels.values()].filter(({ kind }) => kind === "number").length;
    const seen = new Set<number>();
    for (const value of this.column) if (isPresent(value) && seen.add(value).size >= most) break;
    return seen.size;
  }

  finish(): Omit<Field, "name" | "isNamed"> {
    const { column: used, hasMoreLevels } = this;
    // A little spare room costs less than a copy.
    const values = used.length > 0.9 * this.values.length ? used : used.slice();
    const monthFirst = this.dates?.monthFirst?.subarray(0, this.rows);
    const dates = this.dates && {
      ...this.dates,
      zone: zoneOf(values, this.shifts),
      monthFirst,
      monthFirstZone: monthFirst && zoneOf(monthFirst, this.shifts),
    };
    return { kind: this.format.kind, values, levels: [...this.levels.keys()], hasMoreLevels, dates };
  }
}
