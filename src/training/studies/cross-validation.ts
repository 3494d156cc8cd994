import { range } from "d3-array";
import { type Moments, momentsOf, pool } from "../../math/moments";
import { asPart, type Work } from "../../math/work";
import type { Examples } from "../../problem/problem";
import { Fold } from "./fold";

export const FOLDS = 12;

/** A least-squares fit that grows by a column at a time, with each block of rows predicted from the others. */
export class CrossValidation {
  /** The column in each place of the folds. Those in use come first. */
  private readonly columns: number[];
  private readonly places: number[];
  private used = 0;
  /** Most trials are of one size, and can take over the last one's memory. */
  private trial?: Fold[];

  private constructor(private readonly folds: Fold[]) {
    this.columns = range(folds[0].size - 1);
    this.places = [...this.columns];
  }

  /** With no column in use. It never needs the rows again. */
  static *of({ x, y }: Examples, rows: Int32Array[], intercept: boolean): Work<CrossValidation> {
    const blocks: Moments[] = [];
    for (const [k, block] of rows.entries())
      if (block.length > 0)
        blocks.push(yield* asPart(momentsOf(x, y, block), k / rows.length, (k + 1) / rows.length));
    const folds: Fold[] = [];
    for (const held of blocks) {
      folds.push(Fold.of(held, pool(blocks.filter((block) => block !== held)), intercept));
      yield 1;
    }
    return new CrossValidation(folds);
  }

  /** Infinity where rounding has left no solution. */
  get rmse(): number {
    const total = (of: (fold: Fold) => number): number => this.folds.reduce((sum, fold) => sum + of(fold), 0);
    const rmse = Math.sqrt(total((fold) => fold.squaredError) / total((fold) => fold.count));
    return Number.isNaN(rmse) ? Infinity : rmse;
  }

  /** A copy that can use only these columns, which it numbers from 0. */
  *only(columns: number[], into?: Fold[]): Work<CrossValidation> {
    const kept = [...columns.map((column) => this.places[column]), this.places.length];
    const folds: Fold[] = [];
    for (const fold of this.folds) {
      folds.push(fold.only(kept, into?.[folds.length]));
      if (columns.length > 100) yield 0;
    }
    return new CrossValidation(folds);
  }

  *use(chosen: number[]): Work<void> {
    const { columns, places } = this;
    for (const [k, column] of chosen.entries()) {
      const [from, to] = [places[column], this.used++];
      for (const fold of this.folds) fold.use(from, to);
      [places[columns[to]], places[column]] = [from, to];
      [columns[from], columns[to]] = [columns[to], column];
      yield k / chosen.length;
    }
  }

  /** What the RMSE would be with these columns too. */
  *rmseWith(columns: number[]): Work<number> {
    const trial = yield* this.only(
      columns,
      this.trial?.[0].size === columns.length + 1 ? this.trial : undefined,
    );
    this.trial = trial.folds;
    yield* trial.use([...columns.keys()]);
    return trial.rmse;
  }
}
