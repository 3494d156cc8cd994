import { multiplySymmetric } from "../../../math/matrix";
import { addScaled, dot } from "../../../math/vector";
import type { Objective } from "../../objectives/objective";
import type { Hessian } from "./hessian";

/** A point, with the objective's value and gradient there. */
export interface Anchor {
  weights: Float64Array;
  value: number;
  gradient: Float64Array;
}

export function anchorOf(objective: Objective, weights: Float64Array): Anchor {
  const gradient = new Float64Array(weights.length);
  return { weights, value: objective.evaluate(weights, gradient), gradient };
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
  private readonly offset: Float64Array;
  private readonly curved: Float64Array;

  constructor(
    private readonly anchor: Anchor,
    /** A diagonal Hessian is given as just its diagonal. */
    private readonly hessian: Hessian | Float64Array,
  ) {
    const { length } = anchor.weights;
    this.cost = (hessian instanceof Float64Array ? 0 : (length * length) / 2) + 10 * length + 50;
    this.offset = new Float64Array(length);
    this.curved = new Float64Array(length);
  }

  evaluate(weights: Float64Array, gradient: Float64Array = this.curved): number {
    const { hessian, offset, curved } = this;
    const { weights: origin, gradient: slope, value } = this.anchor;
    for (let j = 0; j < offset.length; j++) offset[j] = weights[j] - origin[j];
    if (hessian instanceof Float64Array)
      for (let j = 0; j < offset.length; j++) curved[j] = hessian[j] * offset[j];
    else {
      multiplySymmetric(hessian.spread, offset, curved);
      addScaled(curved, dot(hessian.means, offset), hessian.means);
    }
    let rise = 0;
    for (let j = 0; j < offset.length; j++) {
      rise += (slope[j] + curved[j] / 2) * offset[j];
      gradient[j] = slope[j] + curved[j];
    }
    return Math.max(0, value + rise);
  }
}
