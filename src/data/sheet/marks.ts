import { parseNumber } from "../cells/numbers";
import type { Decimal } from "../read-settings";

export const otherMark = (mark: Decimal): Decimal => (mark === "." ? "," : ".");

const ONE_GROUP = /^\D*[1-9]\d{0,2}[.,]\d{3}(?:e[+-]?\d+)?\D*$/i;
const SAMPLED_NUMBERS = 100;

/** A number's only mark, if it stands before exactly three digits. */
const ambiguousMark = (text: string): Decimal | undefined =>
  ONE_GROUP.test(text) ? (text.includes(",") ? "," : ".") : undefined;

/** What the numbers of one column show about its points and commas. */
export class Marks {
  /** How many numbers can be read only with this decimal mark. */
  readonly proof: Record<Decimal, number> = { ".": 0, ",": 0 };
  /** A number in which this mark can only separate thousands, such as 1,360.5. */
  readonly grouped: Partial<Record<Decimal, string>> = {};
  /** A number in which this mark could be either, such as 1,360. */
  readonly ambiguous: Partial<Record<Decimal, string>> = {};
  /** The sizes of the ambiguous numbers read as decimals, and whether one would end in a needless 0. */
  readonly asDecimals = { least: Infinity, greatest: 0, arePadded: false };
  /** The first numbers that are neither ambiguous nor 0. */
  readonly certain: number[] = [];

  /** Notes a number and reads it with `decimal` or, failing that and unless `isStrict`, with the other mark. */
  read(text: string, decimal: Decimal, isStrict = false): number {
    const other = otherMark(decimal);
    const value = parseNumber(text, decimal);
    if (Number.isNaN(value)) {
      const rival = parseNumber(text, other);
      if (!Number.isNaN(rival)) this.addProof(text, other, rival);
      return isStrict ? value : rival;
    }
    const mark = ambiguousMark(text);
    if (mark) this.addAmbiguous(text, mark, mark === decimal ? value : value / 1000);
    else if (this.proves(text, decimal)) this.addProof(text, decimal, value);
    else this.addCertain(value);
    return value;
  }

  /** With the mark proven, a number that it reads needs no second opinion. */
  private proves(text: string, decimal: Decimal): boolean {
    return this.proof[decimal] > 0
      ? text.includes(decimal)
      : Number.isNaN(parseNumber(text, otherMark(decimal)));
  }

  private addProof(text: string, decimal: Decimal, value: number): void {
    const other = otherMark(decimal);
    this.proof[decimal]++;
    if (!this.grouped[other] && text.includes(other)) this.grouped[other] = text;
    this.addCertain(value);
  }

  get isSampling(): boolean {
    return this.certain.length < SAMPLED_NUMBERS;
  }

  addCertain(value: number): void {
    if (this.isSampling && value !== 0) this.certain.push(value);
  }

  addAmbiguous(text: string, mark: Decimal, asDecimal: number): void {
    const { asDecimals } = this;
    const size = Math.abs(asDecimal);
    this.ambiguous[mark] ??= text.trim();
    asDecimals.least = Math.min(asDecimals.least, size);
    asDecimals.greatest = Math.max(asDecimals.greatest, size);
    asDecimals.arePadded ||= Math.round(size * 1000) % 10 === 0;
  }
}
