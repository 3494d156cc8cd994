import { InputError } from "../../../data/input-error";
import { type Spectrum, spectrumOf } from "../../../math/decompose";
import { type Eigenpair, largestEigenpair, largestOfSpectrum } from "../../../math/lanczos";
import { type Matrix, squareOf } from "../../../math/matrix";
import { meanProduct } from "../../../math/moments";
import { onceEach } from "../../../math/once";
import type { Work } from "../../../math/work";
import { firstInput, TOO_LARGE } from "../../../problem/problem";
import { type ObjectiveSettings, timesMean } from "../../objectives/objective";
import { MAX_CONDITION, type Scales } from "../../scales";
import type { Target } from "../../targets/target";
import type { Prepared } from "../../task";
import { asMatrix, type Hessian, hessianOf } from "./hessian";

/** The sizes of a design matrix: its longest row and largest column, squared, and its largest curvature. */
interface Sizes {
  row: number;
  column: number;
  curvature: number;
}

/** With more weights, finding every eigenvalue takes from a third of a second to several, and cannot be interrupted. */
const WIDE = 400;

/** How the features stretch a linear model's loss: exactly so for the squared loss, and for the log loss at zero weights. */
export class Curvature {
  readonly scales: Scales;
  /** If so, `spectrum` and `condition` are slow the first time, and the first curves must do without them. */
  readonly isWide: boolean;
  private standardised?: Pick<Curvature, "condition" | "scales">;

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
    private readonly target: Target,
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
    this.isWide = x.width > WIDE;
    this.scales = this.scalesFrom({
      row: longestAsItIs(x),
      column: largestOf(x.width, (j) => meanProduct(moments.train, j, j, false)),
      curvature: (steepest.value - 2 * objective.l2) / this.scale,
    });
  }

  get spectrum(): Spectrum {
    this.found ??= spectrumOf(asMatrix(this.hessian));
    return this.found;
  }

  get condition(): number {
    return condition(this.spectrum.values, this.nullity);
  }

  /** What it would be with standardised features. */
  ifStandardised(): Pick<Curvature, "condition" | "scales"> {
    this.standardised ??= this.standardise();
    return this.standardised;
  }

  private standardise(): Pick<Curvature, "condition" | "scales"> {
    const { sets, settings } = this.prepared.problem;
    const { train } = this.prepared.moments;
    const { x } = sets.train;
    const { intercept } = settings;
    const first = firstInput(settings);
    const ridge = this.objective.l2 / this.scale;
    const centres = train.means.map((mean, j) => (intercept && j > 0 ? mean : 0));
    const factors = centres.map((_, j) => {
      const variance = meanProduct(train, j, j, true);
      return j < first ? 1 : variance > 0 ? 1 / Math.sqrt(variance) : 0;
    });
    const product = (i: number, j: number): number =>
      meanProduct(train, i, j, intercept && i + j > 0) * (factors[i] * factors[j]);
    const { values } = spectrumOf(
      squareOf(x.width, (i, j) => product(i, j) + (i === j && i >= first ? ridge : 0)),
    );
    return {
      condition: condition(values, values.filter((value) => value < 1e-13).length),
      scales: this.scalesFrom({
        row: longestRow(x, centres, factors),
        column: largestOf(x.width, (j) => product(j, j)),
        curvature: 2 * (values[values.length - 1] - ridge),
      }),
    };
  }

  private scalesFrom({ row, column, curvature }: Sizes): Scales {
    const { prepared, objective, target } = this;
    return {
      examples: prepared.moments.train.count,
      objective,
      curvature: target.steepness * Math.max(column, curvature),
      rowCurvature: target.steepness * 2 * row,
      overlap: curvature / column,
      featureSize: Math.sqrt(column),
      ...target.outputSizes(prepared.problem, objective),
    };
  }
}

const largestOf = (length: number, value: (j: number) => number): number =>
  Math.max(...Array.from({ length }, (_, j) => value(j))) || 1;

/** The steepest curvature over the gentlest, leaving out directions that are exactly flat. */
function condition(eigenvalues: number[], flat: number): number {
  const largest = eigenvalues[eigenvalues.length - 1];
  const smallest = eigenvalues[Math.min(flat, eigenvalues.length - 1)];
  return smallest * MAX_CONDITION > largest ? largest / smallest : MAX_CONDITION;
}

/** The largest squared length of a row, with each column shifted and stretched as given. */
function longestRow({ data, width }: Matrix, centres: Float64Array, factors: Float64Array): number {
  let longest = 0;
  for (let start = 0; start < data.length; start += width) {
    let length = 0;
    for (let j = 0; j < width; j++) {
      const value = (data[start + j] - centres[j]) * factors[j];
      length += value * value;
    }
    longest = Math.max(longest, length);
  }
  return longest;
}

const longestAsItIs = onceEach((x: Matrix) =>
  longestRow(x, new Float64Array(x.width), new Float64Array(x.width).fill(1)),
);
