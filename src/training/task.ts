import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import type { Conditioning } from "../math/least-squares";
import type { Moments } from "../math/moments";
import { largestSize } from "../math/vector";
import { asPart, share, type Work } from "../math/work";
import { buildProblem } from "../problem/building/build";
import { overlappingMoments } from "../problem/building/overlapping-moments";
import { type Problem, type ProblemSettings, TOO_LARGE } from "../problem/problem";
import type { Curvature } from "./models/linear/curvature";
import { type Optimum, optimumOf } from "./models/linear/optimum";
import type { Quadratic } from "./models/linear/quadratic";
import type { ObjectiveSettings } from "./objectives/objective";
import type { Objectives } from "./objectives/row-objective";
import type { Predictor } from "./predict";
import { limitFor, type RunRequest } from "./run-settings";
import type { Scales } from "./scales";
import type { SurfaceTask } from "./surfaces/surface-task";

/** A problem with its Gram matrices: the part of the set-up that neither the objective nor the model changes. */
export interface Prepared {
  problem: Problem;
  moments: { train: Moments; validation?: Moments };
  /** Least squares without a penalty, solved when first wanted. */
  unpenalised(): Work<Optimum>;
}

/** The lowest point of an objective. */
export interface Best {
  weights: Float64Array;
  loss: number;
}

/** The linear model's exact solution, which runs are measured against. Its weights are for its own `model`. */
export interface Reference extends Predictor {
  weights: Float64Array;
  /** By the task's objective. */
  loss: number;
  conditioning: Conditioning;
  /** Whether a boundary parts some examples from the other answers. Their weights grow without end, so only `loss` is exact. */
  isPartial: boolean;
}

/** Everything that runs share: what to minimise, and whatever is known exactly about it. */
export interface Task extends Prepared, Predictor, Objectives {
  /** With the loss that is really used. */
  settings: ObjectiveSettings;
  scales: Scales;
  /** Null where a boundary gets every training example right: larger weights then always lower the loss. */
  reference: Reference | null;
  /** Where the objective is convex and has a lowest point. It is found once. */
  best?(): Work<Best>;
  /** For a linear model: how its features stretch the loss. */
  curvature?: Curvature;
  /** For a linear model with the squared loss: the rate above which batch gradient descent diverges. */
  limit?: number | null;
  /** And without L1: every shortcut. */
  quadratic?: Quadratic;
}

/** Whatever can be descended. Training, tuning and the race need no data. */
export type AnyTask = Task | SurfaceTask;

export const isSurface = (task: AnyTask): task is SurfaceTask => "frame" in task;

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

/** The rate above which batch gradient descent diverges; null where none is known. */
export const stabilityLimit = (task: AnyTask): number | null => (isSurface(task) ? null : task.limit) ?? null;

/** A run's own stability limit on a task; null where none is known. */
export const limitOf = (task: AnyTask, run: RunRequest): number | null =>
  limitFor(run, stabilityLimit(task), task.scales.examples);
