import { definiteSolver } from "../../math/decompose";
import { squareOf } from "../../math/matrix";
import { type Moments, meanProduct, momentsOf, pool } from "../../math/moments";
import { asPart, type Work } from "../../math/work";
import type { Examples } from "../../problem/problem";

/** One block of rows, and all the others. */
export interface Fold {
  held: Moments;
  rest: Moments;
}

export const FOLDS = 12;
/** This share of the diagonal keeps collinear columns solvable without moving any other solution. */
const JITTER = 1e-9;

/** Cuts `rows` into consecutive blocks. After this, no fit needs the rows again. */
export function* foldsOf({ x, y }: Examples, rows: Int32Array): Work<Fold[]> {
  const blocks: Moments[] = [];
  for (let k = 0; k < FOLDS; k++) {
    const block = rows.subarray(
      Math.floor((k * rows.length) / FOLDS),
      Math.floor(((k + 1) * rows.length) / FOLDS),
    );
    blocks.push(yield* asPart(momentsOf(x, y, block), k / FOLDS, (k + 1) / FOLDS));
  }
  const folds: Fold[] = [];
  for (const held of blocks) {
    folds.push({ held, rest: pool(blocks.filter((block) => block !== held)) });
    yield 1;
  }
  return folds;
}

/** The RMSE of least squares on `columns`, each block predicted by a fit to the others. */
export function crossValidate(folds: Fold[], columns: number[], intercept: boolean): number {
  let squares = 0;
  let count = 0;
  for (const { held, rest } of folds) {
    const target = rest.means.length - 1;
    const normal = squareOf(columns.length, (i, j) => {
      const product = meanProduct(rest, columns[i], columns[j], intercept);
      return i === j ? product * (1 + JITTER) || 1 : product;
    });
    const weights = definiteSolver(normal)?.(columns.map((j) => meanProduct(rest, j, target, intercept)));
    if (!weights) return Infinity;
    // The residual is a weighted sum of columns, the target among them, so its mean square follows from the moments.
    const terms = [...columns, target];
    const factors = [...weights, -1];
    let bias = 0;
    let variance = 0;
    for (let i = 0; i < terms.length; i++) {
      bias += factors[i] * (held.means[terms[i]] - (intercept ? rest.means[terms[i]] : 0));
      for (let j = 0; j < terms.length; j++)
        variance += factors[i] * factors[j] * meanProduct(held, terms[i], terms[j], true);
    }
    squares += held.count * (Math.max(0, variance) + bias * bias);
    count += held.count;
  }
  return Math.sqrt(squares / count);
}
