import { answerOf } from "../cells/answers";
import { parseTimeOfDay } from "../cells/dates";
import { type CellKind, flagOf, isGap, kindOf, TRACES } from "../cells/kinds";
import { couldBeGrouped, plainNumber, shifted, shortened, signOf, withoutUnit } from "../cells/numbers";
import type { Decimal } from "../read-settings";
import { isPresent, tally } from "../statistics";
import { DateColumn } from "./date-column";
import { Marks } from "./marks";
import type { PlainRows } from "./plain-rows";
import type { Field, FieldKind } from "./sheet";

export interface Format {
  kind: FieldKind;
  decimal: Decimal;
  /** What may follow each number, such as kg. */
  unit?: string;
  /** Whether 4.3k is 4,300. */
  isShortened?: boolean;
  /** Whether yes is 1 and no is 0. */
  readsAnswers?: boolean;
}

export interface CollectorOptions {
  capacity: number;
  maxLevels: number;
  /** Whether the decimal mark was set, so that a number with the other one is missing. */
  isStrict: boolean;
  /** Whether to pass over signs and shortened numbers, as stored work of formats 1 and 2 did. */
  isLegacy: boolean;
  /** The settings of these names, in lower case. */
  missing: Set<string>;
  keep: Set<string>;
}

export const MAX_SPELLINGS = 20;
/** Text with too many levels to keep is only sampled, in case it turns out to be mostly numbers. */
const FREE_TEXT_STRIDE = 31;

/** `short`: the likes of 4.3k, which only the whole column tells from flagged readings and labels. */
type Kind = CellKind | "short";

/** Reads one column in a given format, and gathers the evidence on whether that format was right. */
export class Collector {
  readonly kinds: Record<Kind, number> = {
    number: 0,
    date: 0,
    timeOfDay: 0,
    gap: 0,
    doubt: 0,
    trace: 0,
    word: 0,
    short: 0,
  };
  readonly marks = new Marks();
  readonly missing = new Map<string, number>();
  /** The first different words. */
  readonly words = new Set<string>();
  /** The powers of ten of the shortened numbers, and 0 for a number with any other flag. */
  readonly suffixes = new Set<number>();
  readonly signs = new Set<string>();
  /** 1 for each row with a percent sign. */
  percentRows: Uint8Array | undefined;

  private rows = 0;
  private values: Float64Array;
  private readonly levels = new Map<string, { code: number; kind: Kind }>();
  private hasMoreLevels = false;
  private readonly dates = new DateColumn();

  constructor(
    readonly format: Format,
    private readonly options: CollectorOptions,
  ) {
    this.values = new Float64Array(options.capacity);
  }

  /** Reads one column of a batch of rows. */
  add(rows: string[][], column: number): void {
    while (this.rows + rows.length > this.values.length) this.grow();
    const { values, rows: start } = this;
    for (let row = 0; row < rows.length; row++)
      values[start + row] = this.readCell(rows[row][column] ?? "", start + row);
    this.rows += rows.length;
  }

  addPlain(rows: PlainRows, column: number): void {
    const { count, width, numbers } = rows;
    while (this.rows + count > this.values.length) this.grow();
    const { values, marks, rows: start } = this;
    const isNumber = this.format.kind === "number";
    const { isSampling } = marks;
    let simple = 0;
    for (let row = 0; row < count; row++) {
      const value = numbers[row * width + column];
      if (isNumber && !Number.isNaN(value)) {
        values[start + row] = value;
        simple++;
        if (isSampling) marks.addCertain(value);
      } else values[start + row] = this.readCell(rows.cell(row, column), start + row);
    }
    this.rows += count;
    this.kinds.number += simple;
    if (isNumber) marks.proof[this.format.decimal] += rows.marked[column];
  }

  private readCell(cell: string, row: number): number {
    const { kind, decimal } = this.format;
    if (kind !== "number")
      return this.hasMoreLevels ? this.readFreeText(cell.trim(), row) : this.readOther(cell.trim(), row);
    const mark = decimal.charCodeAt(0);
    const value = plainNumber(cell, mark);
    if (Number.isNaN(value)) return this.readNumber(cell.trim(), row);
    this.kinds.number++;
    const isMarked = !Number.isInteger(value) || (cell.length > 2 && cell.includes(decimal));
    if (isMarked && couldBeGrouped(cell, mark)) this.marks.addAmbiguous(cell, decimal, value);
    else {
      if (isMarked) this.marks.proof[decimal]++;
      this.marks.addCertain(value);
    }
    return value;
  }

  private grow(): void {
    const { values, percentRows } = this;
    this.values = new Float64Array(Math.ceil(values.length * 1.5) + 16);
    this.values.set(values);
    if (!percentRows) return;
    this.percentRows = new Uint8Array(this.values.length);
    this.percentRows.set(percentRows);
  }

  private readNumber(text: string, row: number): number {
    const value = this.isRuledOut(text) ? Number.NaN : this.parse(text, row);
    if (!Number.isNaN(value)) {
      this.kinds.number++;
      return value;
    }
    const kind = this.classify(text);
    this.kinds[kind]++;
    const short = kind === "short" && this.format.isShortened && shortened(text);
    if (short) return shifted(this.parse(short.figure, row), short.places);
    const answer = this.format.readsAnswers && kind !== "gap" ? answerOf(text) : undefined;
    if (answer !== undefined) return answer;
    return kind === "trace" ? (TRACES.get(text) ?? Number.NaN) : this.miss(text);
  }

  private parse(text: string, row: number): number {
    const { decimal, unit } = this.format;
    const figure = unit ? withoutUnit(text, unit) : text;
    const value = this.marks.read(figure, decimal, this.options.isStrict);
    if (Number.isNaN(value)) return value;
    const sign = !this.options.isLegacy && signOf(figure);
    if (sign) this.signs.add(sign);
    if (sign === "%") {
      this.percentRows ??= new Uint8Array(this.values.length);
      this.percentRows[row] = 1;
    }
    return value;
  }

  private readOther(text: string, row: number): number {
    if (this.format.kind === "text") return this.readLevel(text);
    const value = this.format.kind === "date" ? this.dates.read(text, row) : this.readTimeOfDay(text);
    if (value !== undefined) {
      this.kinds[this.format.kind]++;
      return value;
    }
    this.kinds[this.classify(text)]++;
    return this.miss(text);
  }

  private readTimeOfDay(text: string): number | undefined {
    const time = parseTimeOfDay(text);
    return Number.isNaN(time) ? undefined : time;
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

  private classify(text: string): Kind {
    const kind = this.isRuledOut(text) ? "gap" : kindOf(text);
    const short = (kind === "doubt" || kind === "word") && !this.options.isLegacy && shortened(text);
    if (short) {
      this.suffixes.add(short.places);
      const sign = signOf(short.figure);
      if (sign) this.signs.add(sign);
      return "short";
    }
    if (kind === "doubt" && flagOf(text)) this.suffixes.add(0);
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

  /** Whether every number is 0 or 1. */
  get isBinary(): boolean {
    if (this.format.kind !== "text") return !this.column.some((value) => value !== 1 && Boolean(value));
    return [...this.levels].every(([text, { kind }]) => kind !== "number" || answerOf(text) !== undefined);
  }

  finish(): Omit<Field, "name" | "isNamed"> {
    const { column: used, hasMoreLevels } = this;
    // A little spare room costs less than a copy.
    const values = used.length > 0.9 * this.values.length ? used : used.slice();
    return {
      kind: this.format.kind,
      values,
      levels: [...this.levels.keys()],
      hasMoreLevels,
      signs: [...this.signs],
      dates: this.dates.finish(values),
    };
  }
}
