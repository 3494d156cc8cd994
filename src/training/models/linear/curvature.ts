import { InputError } from "../../../data/input-error";
import { type Spectrum, spectrumOf } from "../../../math/decompose";
import {
  type Eigenpair,
  largestEigenpair,
  largestOfSpectrum,
  smallestEigenvalue,
} from "../../../math/lanczos";
import { type Matrix, squareOf } from "../../../math/matrix";
import { meanProduct } from "../../../math/moments";
import { onceEach } from "../../../math/once";
import { share, type Work } from "../../../math/work";
import { firstInput, TOO_LARGE } from "../../../problem/problem";
import { type ObjectiveSettings, timesMean } from "../../objectives/objective";
import { MAX_CONDITION, type Scales } from "../../scales";
import type { Target } from "../../targets/target";
import type { Prepared } from "../../task";
import { asMatrix, type Hessian, hessianOf } from "./hessian";

/** With more weights, finding every eigenvalue takes from a third of a second to several, and cannot be interrupted. */
const WIDE = 400;

/** How the features stretch a linear model's loss: exactly so for the squared loss, and for the log loss at zero weights. */
export class Curvature {
  readonly scales: Scales;
  /** If so, `spectrum` and `condition` are slow the first time, and must be done without. */
  readonly isWide: boolean;
  /** The condition number as it is, and as it would be with standardised features. */
  readonly conditions = share(this.findConditions());

  static *of(
    prepared: Prepared,
    objective: ObjectiveSettings,
    target: Target,
    nullity: number,
  ): Work<Curvature> {
    const { problem, moments } = prepared;
    const scale = timesMean(objective.reduction, moments.train.count) * target.steepness;
    const hessian = hessianOf(moments.train, scale, objective.l2, firstInput(problem.settings));
    const matrix = asMatrix(hessian);
    if (!matrix.data.every(Number.isFinite)) throw new InputError(TOO_LARGE);
    const spectrum = matrix.width > WIDE ? undefined : spectrumOf(matrix);
    const steepest = spectrum ? largestOfSpectrum(spectrum) : yield* largestEigenpair(matrix);
    return new Curvature(prepared, objective, target, nullity, scale, hessian, steepest, spectrum);
  }

  private constructor(
    private readonly prepared: Prepared,
    private readonly objective: ObjectiveSettings,
    target: Target,
    /** How many directions are exactly flat. */
    readonly nullity: number,
    /** The data term, as a multiple of the mean squared error. */
    readonly scale: number,
    readonly hessian: Hessian,
    readonly steepest: Eigenpair,
    private found?: Spectrum,
  ) {
    const { problem, moments } = prepared;
    const { x } = problem.sets.train;
    const column = largestOf(x.width, (j) => meanProduct(moments.train, j, j, false));
    const curvature = (steepest.value - 2 * objective.l2) / scale;
    this.isWide = x.width > WIDE;
    this.scales = {
      examples: moments.train.count,
      objective,
      curvature: target.steepness * Math.max(column, curvature),
      rowCurvature: target.steepness * 2 * longestRow(x),
      overlap: curvature / column,
      featureSize: Math.sqrt(column),
      ...target.outputSizes(problem, objective),
    };
  }

  get spectrum(): Spectrum {
    this.found ??= spectrumOf(asMatrix(this.hessian));
    return this.found;
  }

  get condition(): number {
    return conditionAmong(this.spectrum.values, this.nullity);
  }

  private *findConditions(): Work<{ condition: number; ifStandardised: number }> {
    const standardised = this.standardised();
    const isQuick = this.isWide && this.nullity === 0;
    const condition = (isQuick && (yield* conditionByLanczos(asMatrix(this.hessian)))) || this.condition;
    const ifStandardised =
      (isQuick && (yield* conditionByLanczos(standardised))) || conditionOf(standardised);
    return { condition, ifStandardised };
  }

  /** The Hessian that standardised features would give, but for a factor. */
  private standardised(): Matrix {
    const { settings } = this.prepared.problem;
    const { train } = this.prepared.moments;
    const { intercept } = settings;
    const first = firstInput(settings);
    const ridge = this.objective.l2 / this.scale;
    const factors = train.means.map((_, j) => {
      const variance = meanProduct(train, j, j, true);
      return j < first ? 1 : variance > 0 ? 1 / Math.sqrt(variance) : 0;
    });
    const product = (i: number, j: number): number =>
      meanProduct(train, i, j, intercept && i + j > 0) * (factors[i] * factors[j]);
    return squareOf(factors.length - 1, (i, j) => product(i, j) + (i === j && i >= first ? ridge : 0));
  }
}

const largestOf = (length: number, value: (j: number) => number): number =>
  Math.max(...Array.from({ length }, (_, j) => value(j))) || 1;

/** The steepest curvature over the gentlest. */
const ratioOf = (largest: number, smallest: number): number =>
  smallest * MAX_CONDITION > largest ? largest / smallest : MAX_CONDITION;

/** It leaves out so many directions, which are exactly flat. */
const conditionAmong = (eigenvalues: number[], flat: number): number =>
  ratioOf(eigenvalues[eigenvalues.length - 1], eigenvalues[Math.min(flat, eigenvalues.length - 1)]);

/** Of a matrix with about ones on its diagonal. */
function conditionOf(matrix: Matrix): number {
  const { values } = spectrumOf(matrix);
  return conditionAmong(values, values.filter((value) => value < 1e-13).length);
}

/** From the two eigenvalues that matter, without the rest. Null unless the matrix is positive definite. */
function* conditionByLanczos(matrix: Matrix): Work<number | null> {
  const smallest = yield* smallestEigenvalue(matrix);
  return smallest && ratioOf((yield* largestEigenpair(matrix)).value, smallest);
}

/** The largest squared length of a row. */
const longestRow = onceEach(({ data, width }: Matrix): number => {
  let longest = 0;
  for (let start = 0; start < data.length; start += width) {
    let length = 0;
    for (let at = start; at < start + width; at++) length += data[at] * data[at];
    longest = Math.max(longest, length);
  }
  return longest;
});
