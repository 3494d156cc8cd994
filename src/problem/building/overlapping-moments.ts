import { type Moments, meanProduct, momentsOf } from "../../math/moments";
import { square } from "../../math/portable";
import { indices, indicesWhere } from "../../math/vector";
import { asPart, type Work } from "../../math/work";
import type { Examples, Problem } from "../problem";
import { firstInput } from "../problem";

/** What is subtracted below may be this many times what is left. Beyond that, too many digits would be lost. */
const MOST_CANCELLED = 1000;

/**
 * The moments of a set of examples. A forecast's windows overlap: two columns hold the same readings as the two
 * that are one step newer, but for the first and last window of each unbroken stretch. So only the newest step's
 * covariances need every row, and each of the others follows from its newer neighbour.
 */
export function* overlappingMoments(problem: Problem, { x, y, lasts }: Examples): Work<Moments> {
  const older = olderColumns(problem);
  if (older.length === 0 || problem.settings.degree > 1) return yield* momentsOf(x, y);
  const count = lasts.length;
  const firsts = indicesWhere(count, (k) => lasts[k - 1] !== lasts[k] - 1);
  if (4 * firsts.length > count) return yield* momentsOf(x, y);
  const finals = indicesWhere(count, (k) => lasts[k + 1] !== lasts[k] + 1);

  const newestFrom = older[0].column + 1;
  const all = yield* asPart(momentsOf(x, y, indices(count), newestFrom), 0, 0.8);
  const opening = shareOf(yield* asPart(momentsOf(x, y, firsts), 0.8, 0.9), all);
  const closing = shareOf(yield* asPart(momentsOf(x, y, finals), 0.9, 1), all);
  const { data, width } = all.covariance;
  // The largest variance that has gone into each column's, on that column's scale.
  const peaks = Float64Array.from(indices(width), (j) => data[j * width + j]);
  for (const [k, a] of older.entries()) {
    for (const b of older.slice(k)) {
      const shared = data[a.newer * width + b.newer] - closing(a.newer, b.newer);
      const covariance = opening(a.column, b.column) + shared * (a.rescale * b.rescale);
      data[a.column * width + b.column] = data[b.column * width + a.column] = covariance;
    }
    const variance = data[a.column * width + a.column];
    peaks[a.column] = Math.max(variance, peaks[a.newer] * square(a.rescale));
    const offset = Math.abs(all.means[a.column]) * Math.sqrt(variance);
    if (!(variance * MOST_CANCELLED >= Math.max(offset, peaks[a.column]))) return yield* momentsOf(x, y);
  }
  return all;
}

/** What a few of the rows add to each covariance of them all. */
function shareOf(few: Moments, all: Moments): (i: number, j: number) => number {
  const apart = few.means.map((mean, j) => mean - all.means[j]);
  const leverage = all.count / (all.count - few.count);
  return (i, j) => (few.count / all.count) * (meanProduct(few, i, j, true) + leverage * apart[i] * apart[j]);
}

/** From the last to the first: each column that has one a step newer, and how the two differ in scale. */
function olderColumns({ inputs, settings }: Problem): { column: number; newer: number; rescale: number }[] {
  const first = firstInput(settings);
  // Features that are taken only once stand among those of the newest step.
  const perStep = inputs.filter(({ lag }) => lag === 1).length;
  const newest = inputs.flatMap(({ lag, once }, j) => (lag === 0 && !once ? j : []));
  return inputs
    .flatMap(({ lag, factor }, j) => {
      if (lag === 0) return [];
      const newer = lag === 1 ? newest[j % perStep] : j + perStep;
      return { column: first + j, newer: first + newer, rescale: factor && factor / inputs[newer].factor };
    })
    .reverse();
}
