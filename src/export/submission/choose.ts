import { least } from "d3-array";
import { InputError } from "../../data/input-error";
import type { Work } from "../../math/work";
import { tuningMetric } from "../../training/penalties/metric";
import { outputsInSlices } from "../../training/predict";
import {
  type ExportSource,
  type Fitted,
  fittedExactly,
  fittedRun,
  type Outcome,
  outcomeOf,
  outcomesOf,
} from "../source";

export interface Candidate extends Fitted {
  name: string;
  /** Null for the exact solution. */
  outcome: Outcome | null;
}

export interface Chosen extends Candidate {
  /** The user, or the lowest error on that set. Test rows never have a say. */
  by: "user" | "validation" | "train";
}

/** A run that has converged differs from the exact solution by rounding alone, and does not beat it. */
const ROUNDING = 1e-9;

/** The model that the user named, or else the best of the finished runs and the exact solution. */
export function* chooseModel(source: ExportSource): Work<Chosen> {
  const { task, runs, submission: { model } = {} } = source;
  const exact = (): Candidate => ({
    ...fittedExactly(task, "submission"),
    name: task.target.optimum,
    outcome: null,
  });
  const ofRun = (outcome: Outcome): Candidate => ({
    ...fittedRun(outcome, "submission"),
    name: outcome.name,
    outcome,
  });
  if (model === "exact") return { ...exact(), by: "user" };
  if (model !== undefined) {
    const run = runs.find(({ id }) => id === model);
    if (!run) throw new InputError(`There is no run ${model} to submit. Runs are counted from 0.`);
    return { ...ofRun(yield* outcomeOf(run)), by: "user" };
  }

  const finished = (yield* outcomesOf({ ...source, epoch: null })).filter(
    ({ status }) => status === "finished",
  );
  const rated: { candidate: Candidate; error: number }[] = [];
  for (const candidate of [...(task.reference ? [exact()] : []), ...finished.map(ofRun)]) {
    const error = yield* errorOf(candidate, source);
    rated.push({ candidate, error: candidate.outcome ? error * (1 + ROUNDING) : error });
  }
  const best = least(rated, ({ error }) => error);
  if (!best)
    throw new InputError(
      "No run has finished, and there is no exact solution to submit. Let a run finish, or add L2.",
    );
  return { ...best.candidate, by: task.problem.sets.validation ? "validation" : "train" };
}

/** The error on the validation examples or, with none, the training loss. */
function* errorOf({ predictor, weights, outcome }: Candidate, { task }: ExportSource): Work<number> {
  const { validation } = task.problem.sets;
  if (!validation) return outcome ? outcome.trace.losses[outcome.epoch] : (task.reference?.loss ?? Infinity);
  const { model, target } = predictor;
  const scores = target.score(yield* outputsInSlices(model, validation.x, weights), validation.y);
  return scores?.[tuningMetric(target).key] ?? Infinity;
}
