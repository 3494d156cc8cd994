import { DateReader, parseTimeOfDay } from "../cells/dates";
import { type CellKind, flagOf, kindOf, TRACES } from "../cells/kinds";
import { couldBeGrouped, plainNumber } from "../cells/numbers";
import type { Decimal } from "../read-settings";
import { tally } from "../statistics";
import { Marks } from "./marks";
import type { Dates, Field, FieldKind } from "./sheet";

export interface Format {
  kind: FieldKind;
  decimal: Decimal;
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

const MAX_SPELLINGS = 20;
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

  private rows = 0;
  private values: Float64Array;
  private readonly levels = new Map<string, { code: number; kind: CellKind }>();
  /** The rows that a text column had when it ran out of levels. */
  private overflowAt = Infinity;
  private readonly dateReader = new DateReader();
  private dates: Dates | undefined;

  constructor(
    readonly format: Format,
    private readonly options: CollectorOptions,
  ) {
    // A text column starts small, as it may soon prove to have too many levels to keep.
    this.values = new Float64Array(
      format.kind === "text" ? Math.min(options.capacity, 1024) : options.capacity,
    );
  }

  /** Reads one column of a batch of rows. */
  add(rows: string[][], column: number): void {
    while (this.rows + rows.length > this.values.length && this.rows < this.overflowAt) this.grow();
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
      if (row <= this.overflowAt) this.values[row] = this.readOther(rows[index][column]?.trim() ?? "", row);
      else if (row % FREE_TEXT_STRIDE === 0)
        this.kinds[this.classify(rows[index][column]?.trim() ?? "")] += FREE_TEXT_STRIDE;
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
    const { decimal } = this.format;
    const value = this.isGap(text) ? Number.NaN : this.marks.read(text, decimal, this.options.isStrict);
    if (!Number.isNaN(value)) {
      this.kinds.number++;
      return value;
    }
    const kind = this.classify(text);
    this.kinds[kind]++;
    return kind === "trace" ? (TRACES.get(text) ?? Number.NaN) : this.miss(text);
  }

  private readOther(text: string, row: number): number {
    if (this.format.kind === "text") return this.readLevel(text, row);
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
    this.dates ??= { offset: date.offset, hasYear: date.hasYear };
    if (date.dependsOnOrder) this.dates.monthFirst ??= this.values.slice();
    if (this.dates.monthFirst) this.dates.monthFirst[row] = date.monthFirst;
    return date.dayFirst;
  }

  private readLevel(text: string, row: number): number {
    let level = this.levels.get(text);
    if (!level) {
      const isKept = text !== "" && this.options.keep.has(text.toLowerCase());
      const kind = this.classify(text);
      if (kind === "gap" && !isKept) {
        this.kinds.gap++;
        return this.miss(text);
      }
      level = { code: this.levels.size, kind };
      if (this.levels.size < this.options.maxLevels) this.levels.set(text, level);
      else this.overflowAt = row;
      if (kind === "number") this.marks.read(text, this.format.decimal);
    }
    this.kinds[level.kind]++;
    return level.code;
  }

  private isGap(text: string): boolean {
    const { missing } = this.options;
    return text === "" || (missing.size > 0 && missing.has(text.toLowerCase()));
  }

  private classify(text: string): CellKind {
    return this.isGap(text) ? "gap" : kindOf(text);
  }

  private miss(text: string): number {
    const flag = text && flagOf(text);
    const spelling = flag ? `a number flagged ${flag}` : text;
    const hasRoom = this.missing.has(spelling) || this.missing.size < MAX_SPELLINGS;
    tally(this.missing, hasRoom ? spelling : "other text");
    return Number.NaN;
  }

  finish(name: string, isNamed: boolean): Field {
    const used = this.values.subarray(0, Math.min(this.rows, this.overflowAt));
    // A little spare room costs less than a copy.
    const values = used.length > 0.9 * this.values.length ? used : used.slice();
    const dates = this.dates && { ...this.dates, monthFirst: this.dates.monthFirst?.subarray(0, this.rows) };
    return { name, isNamed, kind: this.format.kind, values, levels: [...this.levels.keys()], dates };
  }
}
