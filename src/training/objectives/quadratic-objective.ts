import { type Matrix, multiplySymmetric, squareOf } from "../../math/matrix";
import { type Moments, meanProduct } from "../../math/moments";
import type { Objective, Penalty } from "./objective";

/** The second derivatives of `timesMean` · mean(r²) + penalty: twice the Gram matrix, and the same everywhere. */
export function hessianOf(moments: Moments, timesMean: number, { l2, first }: Penalty): Matrix {
  return squareOf(
    moments.means.length - 1,
    (i, j) => 2 * timesMean * meanProduct(moments, i, j, false) + (i === j && i >= first ? 2 * l2 : 0),
  );
}

/**
 * The squared loss without the rows. A quadratic equals its Taylor series about any anchor a:
 *
 *     L(a + d) = L(a) + ∇L(a)·d + ½ d·H·d        ∇L(a + d) = ∇L(a) + H·d
 *
 * so one product with the Hessian H gives both, however many examples there are. With the anchor at the
 * optimum every term is positive, and no digits are lost to cancellation as a run closes in.
 */
export class QuadraticObjective implements Objective {
  readonly cost: number;
  private readonly valueAtAnchor: number;
  private readonly gradientAtAnchor: Float64Array;
  private readonly offset: Float64Array;
  private readonly curved: Float64Array;

  constructor(
    exact: Objective,
    private readonly hessian: Matrix,
    private readonly anchor: Float64Array,
  ) {
    this.cost = anchor.length ** 2 / 2 + 10 * anchor.length + 50;
    this.gradientAtAnchor = new Float64Array(anchor.length);
    this.valueAtAnchor = exact.evaluate(anchor, this.gradientAtAnchor);
    this.offset = new Float64Array(anchor.length);
    this.curved = new Float64Array(anchor.length);
  }

  evaluate(weights: Float64Array, gradient: Float64Array = this.curved): number {
    const { anchor, offset, curved, gradientAtAnchor } = this;
    for (let j = 0; j < offset.length; j++) offset[j] = weights[j] - anchor[j];
    multiplySymmetric(this.hessian, offset, curved);
    let rise = 0;
    for (let j = 0; j < offset.length; j++) {
      rise += (gradientAtAnchor[j] + curved[j] / 2) * offset[j];
      gradient[j] = gradientAtAnchor[j] + curved[j];
    }
    return Math.max(0, this.valueAtAnchor + rise);
  }
}
