import { inHeap, type Matrix, multiply, seenAlong, squareOf } from "../../../math/matrix";
import { type Moments, meanProduct } from "../../../math/moments";

/**
 * The squared objective's second derivatives, the same everywhere: H = spread + means · meansᵀ. The two parts
 * stay apart, since the square of a large mean, such as a timestamp's, would round the spread away.
 */
export interface Hessian {
  spread: Matrix;
  means: Float64Array;
}

/** Of `timesMean` · mean(r²) + l2 · Σw² over the weights from `first` on: twice the Gram matrix. */
export function hessianOf(moments: Moments, timesMean: number, l2 = 0, first = 0): Hessian {
  const means = moments.means.slice(0, -1).map((mean) => Math.sqrt(2 * timesMean) * mean);
  const spread = squareOf(
    means.length,
    (i, j) => 2 * timesMean * meanProduct(moments, i, j, true) + (i === j && i >= first ? 2 * l2 : 0),
  );
  return { spread: inHeap(spread), means };
}

export const asMatrix = ({ spread: { data, width }, means }: Hessian): Matrix =>
  squareOf(width, (i, j) => data[i * width + j] + means[i] * means[j]);

/** The curvature along the rows of `axes`. */
export const hessianAlong = ({ spread, means }: Hessian, axes: Matrix): Hessian => ({
  spread: inHeap(seenAlong(spread, axes)),
  means: multiply(axes, means),
});
