import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import { type Spectrum, spectrumOf } from "../math/decompose";
import { type Conditioning, LeastSquares } from "../math/least-squares";
import { type Moments, meanProduct } from "../math/moments";
import { square } from "../math/portable";
import { largestSize, meanSquare } from "../math/vector";
import { asPart, share, type Work } from "../math/work";
import { buildProblem } from "../problem/build";
import { overlappingMoments } from "../problem/overlapping-moments";
import type { Examples, Problem, ProblemSettings } from "../problem/problem";
import { firstInput, TOO_LARGE } from "../problem/problem";
import { asMatrix, type Hessian, hessianOf } from "./objectives/hessian";
import { type Loss, lossOf } from "./objectives/losses";
import { type Objective, type ObjectiveSettings, Penalty, timesMean } from "./objectives/objective";
import { anchorOf, QuadraticObjective } from "./objectives/quadratic-objective";
import { RowObjective } from "./objectives/row-objective";
import { limitFor, type RunRequest } from "./run-settings";
import { type Scales, scalesOf } from "./scales";

/** A problem with its Gram matrices: the part of the set-up that no objective setting changes. */
export interface Prepared {
  problem: Problem;
  moments: { train: Moments; validation?: Moments };
  /** Least squares without a penalty, solved when first wanted. */
  unpenalised(): Work<Optimum>;
}

/** The minimiser of the squared objective. */
export interface Optimum {
  weights: Float64Array;
  conditioning: Conditioning;
  nullity: number;
}

/** Everything that runs share: what to minimise, and what is known exactly about it. */
export interface Task extends Prepared {
  settings: ObjectiveSettings;
  loss: Loss;
  penalty: Penalty;
  /** The training objective over batches, and the fastest way to evaluate it over every row. */
  rows: RowObjective;
  train: Objective;
  /** On the training objective's scale, without the penalty. */
  validation?: Objective;
  optimum: Optimum;
  /** Of the squared objective. */
  hessian: Hessian;
  validationHessian?: Hessian;
  spectrum: Spectrum;
  scales: Scales;
}

/** Below this, a loss runs out of digits and then rounds to 0. */
const SMALLEST_TARGET = 1e-152;
const TOO_SMALL = "The target’s numbers are too small to square (below about 1e-150). Rescale them.";

export function* prepare(dataset: Dataset, settings: ProblemSettings): Work<Prepared> {
  const problem = yield* asPart(buildProblem(dataset, settings), 0, 0.25);
  const { train, validation } = problem.sets;
  const moments = {
    train: yield* asPart(overlappingMoments(problem, train), 0.25, 0.85),
    validation: validation && (yield* asPart(overlappingMoments(problem, validation), 0.85, 1)),
  };
  if (!moments.train.covariance.data.every(Number.isFinite)) throw new InputError(TOO_LARGE);
  const largest = largestSize(train.y);
  if (largest > 0 && largest < SMALLEST_TARGET) throw new InputError(TOO_SMALL);
  return { problem, moments, unpenalised: share(optimumOf({ problem, moments }, 0, 1)) };
}

type Solvable = Pick<Prepared, "problem" | "moments">;

/** The solver for an objective whose data term is `timesMean` times the mean squared residual. */
export function solverFor({ problem, moments }: Solvable, l2: number, timesMean: number): LeastSquares {
  return new LeastSquares(problem.sets.train.x, moments.train, problem.settings.intercept, l2 / timesMean);
}

function* optimumOf(prepared: Solvable, l2: number, timesMean: number): Work<Optimum> {
  const solver = solverFor(prepared, l2, timesMean);
  const weights = yield* solver.solve(prepared.problem.sets.train.y);
  return { weights, conditioning: solver.conditioning, nullity: solver.nullity };
}

export function* createTask(prepared: Prepared, settings: ObjectiveSettings): Work<Task> {
  const { problem, moments } = prepared;
  const { train, validation } = problem.sets;
  const scale = timesMean(settings.reduction, train.y.length);
  const loss = lossOf(settings);
  const penalty = new Penalty(settings.l2, firstInput(problem.settings));

  const solving = settings.l2 === 0 ? prepared.unpenalised() : optimumOf(prepared, settings.l2, scale);
  const optimum = yield* asPart(solving, 0.4, 0.6);
  const { weights } = optimum;
  const hessian = hessianOf(moments.train, scale, penalty);
  const curvature = asMatrix(hessian);
  if (!curvature.data.every(Number.isFinite)) throw new InputError(TOO_LARGE);
  const spectrum = spectrumOf(curvature);
  yield 0.9;

  const anchor = isSafeAnchor(weights, moments.train, train) ? weights : new Float64Array(weights.length);
  const fastest = (rows: RowObjective, itsHessian: Hessian): Objective =>
    settings.loss === "squared" ? new QuadraticObjective(anchorOf(rows, anchor), itsHessian) : rows;
  const rows = new RowObjective(
    train,
    loss,
    (count) => timesMean(settings.reduction, count) / count,
    penalty,
  );
  const none = new Penalty(0, 0);
  const validationHessian = moments.validation && hessianOf(moments.validation, scale, none);
  return {
    ...prepared,
    settings,
    loss,
    penalty,
    rows,
    train: fastest(rows, hessian),
    validation:
      validation &&
      validationHessian &&
      fastest(new RowObjective(validation, loss, (count) => scale / count, none), validationHessian),
    optimum,
    hessian,
    validationHessian,
    spectrum,
    scales: scalesOf(prepared, settings, spectrum),
  };
}

/** Huge weights that cancel each other would cost the Taylor series its digits everywhere but beside them. */
function isSafeAnchor(weights: Float64Array, moments: Moments, { y }: Examples): boolean {
  const reach = weights.reduce(
    (sum, w, j) => sum + Math.abs(w) * Math.sqrt(meanProduct(moments, j, j, false)),
    0,
  );
  return square(reach) <= 1e4 * meanSquare(y);
}

/** The rate above which batch gradient descent diverges; null where none is known. */
export function stabilityLimit({ settings, spectrum }: Task): number | null {
  const steepest = Math.max(...spectrum.values);
  return settings.loss === "squared" && steepest > 0 ? 2 / steepest : null;
}

/** A run's own stability limit on a task; null where none is known. */
export const limitOf = (task: Task, run: RunRequest): number | null =>
  limitFor(run, stabilityLimit(task), task.moments.train.count);
