import { range } from "d3-array";
import { type Moments, momentsOf, pool } from "../../math/moments";
import { asPart, SLICE, type Work } from "../../math/work";
import type { Examples } from "../../problem/problem";
import { Fold } from "./fold";

export const FOLDS = 12;

/** A least-squares fit that grows by a column at a time, with each block of rows predicted from the others. */
export class CrossValidation {
  /** The column in each place of the folds. Those in use come first. */
  private readonly columns: number[];
  private readonly places: number[];
  private used = 0;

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

  get rmse(): number {
    return this.rmseOf(this.folds.reduce((sum, fold) => sum + fold.squaredError, 0));
  }

  /** A copy that can use only these columns, which it numbers from 0. */
  *only(columns: number[]): Work<CrossValidation> {
    const kept = this.placesWithTarget(columns);
    const folds: Fold[] = [];
    for (const fold of this.folds) {
      folds.push(fold.only(kept));
      yield 0;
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

  /** What the RMSE would be with each of these groups of columns too. It goes fold by fold, to stay in the cache. */
  *rmsesWith(groups: number[][]): Work<number[]> {
    const choices = groups.map((columns) => this.placesWithTarget(columns));
    const squares = new Float64Array(choices.length);
    let trial: Fold | undefined;
    let spent = 0;
    for (const [done, fold] of this.folds.entries())
      for (let k = 0; k < choices.length; k++) {
        // Most trials are of one size, and can take over the last one's memory.
        trial = fold.only(choices[k], trial?.size === choices[k].length ? trial : undefined);
        for (let place = 0; place < trial.size - 1; place++) {
          trial.use(place, place);
          spent += trial.size * trial.size + 100;
          if (spent < SLICE) continue;
          spent = 0;
          yield done / this.folds.length;
        }
        squares[k] += trial.squaredError;
      }
    return Array.from(squares, (each) => this.rmseOf(each));
  }

  private placesWithTarget(columns: number[]): number[] {
    return [...columns.map((column) => this.places[column]), this.places.length];
  }

  /** Infinity where rounding has left no solution. */
  private rmseOf(squares: number): number {
    const rmse = Math.sqrt(squares / this.folds.reduce((sum, fold) => sum + fold.count, 0));
    return Number.isNaN(rmse) ? Infinity : rmse;
  }
}
