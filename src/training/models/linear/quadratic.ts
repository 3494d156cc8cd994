import { multiply, multiplyTransposed } from "../../../math/matrix";
import { meanProduct, uncancelledSize } from "../../../math/moments";
import { square } from "../../../math/portable";
import { difference, dot, meanSquare } from "../../../math/vector";
import { type Basis, plainBasis } from "../../basis";
import type { Batches } from "../../batches";
import type { Objective } from "../../objectives/objective";
import type { Objectives } from "../../objectives/row-objective";
import { traitsOf } from "../../optimizers";
import { limitFor, type RunSettings, updatesPerEpoch } from "../../run-settings";
import type { Prepared } from "../../task";
import type { Curvature } from "./curvature";
import { epochsNeeded } from "./epochs-needed";
import { type Hessian, hessianAlong, hessianOf } from "./hessian";
import { QuadraticBatch } from "./quadratic-batch";
import { anchorOf, QuadraticObjective } from "./quadratic-objective";

/** With fewer weights, the Hessian is as quick to use as it is. */
const WORTH_TURNING = 16;
/** How many times the lowest loss the rounding of eigenvalues may be measured against: 6 of 16 digits. */
const MOST_MAGNIFIED = 1e6;

/** What follows from an objective that is exactly a quadratic: a stability limit, and epochs that visit no row. */
export class Quadratic {
  readonly train: Objective;
  readonly validation?: Objective;
  /** The rate above which batch gradient descent diverges; null if the loss is flat. */
  readonly limit: number | null;
  private readonly validationHessian?: Hessian;
  private eigenbasis?: Basis;

  constructor(
    private readonly prepared: Prepared,
    private readonly byRows: Objectives,
    readonly curvature: Curvature,
    private readonly optimum: Float64Array,
  ) {
    const { validation } = prepared.moments;
    const anchor = isSafeAnchor(optimum, prepared) ? optimum : new Float64Array(optimum.length);
    this.train = new QuadraticObjective(anchorOf(byRows.train, anchor), curvature.hessian);
    if (validation && byRows.validation) {
      this.validationHessian = hessianOf(validation, curvature.scale);
      this.validation = new QuadraticObjective(anchorOf(byRows.validation, anchor), this.validationHessian);
    }
    const steepest = curvature.steepest.value;
    this.limit = steepest > 0 ? 2 / steepest : null;
  }

  /**
   * Along the Hessian's eigenvectors each weight descends a parabola of its own, and an epoch costs n operations in
   * place of n². They serve an optimizer that takes the same path along any perpendicular axes. A wide
   * problem's take longer to find than they save.
   */
  basisFor(run: RunSettings, start: Float64Array): Basis {
    if (this.curvature.isWide) return plainBasis(this);
    const canTurn = traitsOf(run).anyAxes && updatesPerEpoch(run, this.prepared.moments.train.count) === 1;
    if (!canTurn || start.length <= WORTH_TURNING || !this.keepsItsDigits(start)) return plainBasis(this);
    this.eigenbasis ??= this.turn();
    return this.eigenbasis;
  }

  fullBatch(run: RunSettings, basis: Basis): Batches {
    const limit = limitFor(run, this.limit, this.prepared.moments.train.count) ?? Infinity;
    return new QuadraticBatch(basis, this.byRows.rows, limit, this.curvature.steepest);
  }

  /** How long batch gradient descent takes from `weights` to within `gap` of the lowest loss. */
  epochsNeeded(weights: Float64Array, rate: number, gap: number): number {
    return epochsNeeded(this.curvature.spectrum, difference(weights, this.optimum), rate, gap);
  }

  private turn(): Basis {
    const { train, validation, validationHessian, optimum } = this;
    const { values, vectors } = this.curvature.spectrum;
    const enter = (vector: Float64Array): Float64Array => multiply(vectors, vector);
    const turned = (objective: Objective, hessian: Hessian | Float64Array): Objective => {
      const { weights, value, gradient } = anchorOf(objective, optimum);
      return new QuadraticObjective({ weights: enter(weights), value, gradient: enter(gradient) }, hessian);
    };
    return {
      train: turned(train, Float64Array.from(values)),
      validation:
        validation && validationHessian && turned(validation, hessianAlong(validationHessian, vectors)),
      enter,
      leave: (vector) => multiplyTransposed(vectors, vector),
    };
  }

  /** Every eigenvalue is off by the rounding of the largest, which a long way to the optimum magnifies. */
  private keepsItsDigits(start: Float64Array): boolean {
    const { steepest, nullity } = this.curvature;
    const way = difference(start, this.optimum);
    const magnified = steepest.value * dot(way, way);
    // The weight of a column of zeros must stay exactly where it is.
    const hasEmptyColumn = start.some((_, j) => meanProduct(this.prepared.moments.train, j, j, false) === 0);
    return (
      nullity === 0 && !hasEmptyColumn && magnified <= MOST_MAGNIFIED * this.train.evaluate(this.optimum)
    );
  }
}

/** Huge weights that cancel each other would cost the Taylor series its digits everywhere but beside them. */
const isSafeAnchor = (weights: Float64Array, { problem, moments }: Prepared): boolean =>
  square(uncancelledSize(moments.train, weights)) <= 1e4 * meanSquare(problem.sets.train.y);
