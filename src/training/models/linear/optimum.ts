import { type Conditioning, LeastSquares } from "../../../math/least-squares";
import type { Moments } from "../../../math/moments";
import { onceEach } from "../../../math/once";
import type { Work } from "../../../math/work";
import type { Problem } from "../../../problem/problem";
import { type Penalised, perExample, timesMean } from "../../objectives/objective";
import { Lasso } from "../../penalties/lasso";
import type { Prepared } from "../../task";

/** The minimiser of the squared objective. */
export interface Optimum {
  weights: Float64Array;
  conditioning: Conditioning;
  nullity: number;
}

type Solvable = Pick<Prepared, "problem" | "moments">;

const solverOf = ({ sets, settings }: Problem, moments: Moments, ridge: number): LeastSquares =>
  new LeastSquares(sets.train.x, moments, settings.intercept, ridge);

/** Every loss shares one, since its factors take a good part of a wide problem's set-up. */
const unpenalisedSolver = onceEach((problem: Problem) =>
  onceEach((moments: Moments) => solverOf(problem, moments, 0)),
);

/** The solver for an objective whose data term is `scale` times the mean squared residual. */
export const solverFor = ({ problem, moments }: Solvable, l2: number, scale: number): LeastSquares =>
  l2 > 0 ? solverOf(problem, moments.train, l2 / scale) : unpenalisedSolver(problem)(moments.train);

export function* optimumOf(prepared: Solvable, l2: number, scale: number): Work<Optimum> {
  const solver = solverFor(prepared, l2, scale);
  const weights = yield* solver.solve(prepared.problem.sets.train.y);
  return { weights, conditioning: solver.conditioning, nullity: solver.nullity };
}

/** With either penalty, both or none. */
export function* penalisedOptimum(prepared: Prepared, objective: Penalised): Work<Optimum> {
  const { problem, moments } = prepared;
  const { y } = problem.sets.train;
  const scale = timesMean(objective.reduction, y.length);
  if (objective.l1 === 0)
    return yield* objective.l2 === 0 ? prepared.unpenalised() : optimumOf(prepared, objective.l2, scale);
  const { l1, l2 } = perExample(objective, y.length);
  const lasso = new Lasso(moments.train, problem.settings.intercept, l2);
  const weights = yield* lasso.solve(l1);
  const nullity = l2 > 0 ? 0 : solverFor(prepared, 0, scale).nullity;
  return { weights, conditioning: lasso.isUnique ? "unique" : "collinear", nullity };
}
