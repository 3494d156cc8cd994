import { type Conditioning, LeastSquares } from "../../../math/least-squares";
import type { Moments } from "../../../math/moments";
import type { Work } from "../../../math/work";
import type { Prepared } from "../../task";

/** The minimiser of the squared objective. */
export interface Optimum {
  weights: Float64Array;
  conditioning: Conditioning;
  nullity: number;
}

type Solvable = Pick<Prepared, "problem" | "moments">;

/** Every loss shares one, since its factors take a good part of a wide problem's set-up. */
const unpenalised = new WeakMap<Moments, LeastSquares>();

/** The solver for an objective whose data term is `timesMean` times the mean squared residual. */
export function solverFor({ problem, moments }: Solvable, l2: number, timesMean: number): LeastSquares {
  const make = (): LeastSquares =>
    new LeastSquares(problem.sets.train.x, moments.train, problem.settings.intercept, l2 / timesMean);
  if (l2 > 0) return make();
  const solver = unpenalised.get(moments.train) ?? make();
  unpenalised.set(moments.train, solver);
  return solver;
}

export function* optimumOf(prepared: Solvable, l2: number, timesMean: number): Work<Optimum> {
  const solver = solverFor(prepared, l2, timesMean);
  const weights = yield* solver.solve(prepared.problem.sets.train.y);
  return { weights, conditioning: solver.conditioning, nullity: solver.nullity };
}
