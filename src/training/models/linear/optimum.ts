import { type Conditioning, LeastSquares } from "../../../math/least-squares";
import type { Moments } from "../../../math/moments";
import { onceEach } from "../../../math/once";
import type { Work } from "../../../math/work";
import type { Problem } from "../../../problem/problem";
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

/** The solver for an objective whose data term is `timesMean` times the mean squared residual. */
export const solverFor = ({ problem, moments }: Solvable, l2: number, timesMean: number): LeastSquares =>
  l2 > 0 ? solverOf(problem, moments.train, l2 / timesMean) : unpenalisedSolver(problem)(moments.train);

export function* optimumOf(prepared: Solvable, l2: number, timesMean: number): Work<Optimum> {
  const solver = solverFor(prepared, l2, timesMean);
  const weights = yield* solver.solve(prepared.problem.sets.train.y);
  return { weights, conditioning: solver.conditioning, nullity: solver.nullity };
}
