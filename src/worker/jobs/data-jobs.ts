import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { numberDoubt } from "../../data/report";
import { guessTarget, proposeProblem } from "../../experiment/default-problem";
import { completeRuns } from "../../experiment/default-runs";
import type { GivenProblem } from "../../experiment/problem-schema";
import type { Run, Setup } from "../../experiment/schema";
import { immediately, type Work } from "../../math/work";
import { planProblem } from "../../problem/building/plan";
import { countLeftOut } from "../../problem/describe";
import type { ProblemSettings, Question } from "../../problem/problem";
import type { TargetGuess } from "../../problem/proposing/propose-target";
import { possibleOutcome, unusedNotes } from "../../problem/proposing/unused-columns";
import { questionsAbout } from "../../problem/questions";
import { targetOf } from "../../training/create-task";
import { Curvature } from "../../training/models/linear/curvature";
import { effectiveObjective } from "../../training/targets/target";
import type { Context } from "../workspace";

/** What can be asked of a target, each as what would count as yes. */
export interface Questions {
  target: string;
  offered: Question[];
}

export const questions = ({ workspace }: Context<Questions>, target: string): Work<Questions> =>
  immediately(() => ({ target, offered: questionsAbout(workspace.dataset, target) }));

export interface Proposal {
  problem: ProblemSettings;
  /** How the target was chosen; null if it was given. */
  guess: TargetGuess | null;
  questions: Questions;
  /** Every measurement and category that could be a feature of this problem. */
  usable: string[];
  /** Why columns are left out, if the features were proposed. */
  notes: string[];
  /** A feature that may be another outcome, to ask about. */
  doubted: string | null;
  examples: number;
  leftOut: number;
  /** Why this problem cannot be trained, if it cannot. */
  obstacle: string | null;
}

/** Completes a problem. Given a target and no features, it is the proposal for that target. */
export function proposal({ workspace: { dataset } }: Context<Proposal>, given: GivenProblem): Work<Proposal> {
  return immediately(() => {
    const problem = proposeProblem(dataset, given);
    const usable = dataset.table.columns
      .filter(({ role }) => role === "measurement" || role === "category")
      .map(({ name }) => name);
    return {
      problem,
      guess: given.target === undefined ? guessTarget(dataset, given) : null,
      questions: { target: problem.target, offered: questionsAbout(dataset, problem.target) },
      usable: usable.filter((name) => problem.forecast || name !== problem.target),
      notes: given.features ? [] : unusedNotes(dataset, problem),
      doubted: possibleOutcome(dataset, problem),
      ...countExamples(dataset, problem),
    };
  });
}

function countExamples(
  dataset: Dataset,
  problem: ProblemSettings,
): Pick<Proposal, "examples" | "leftOut" | "obstacle"> {
  const doubt = numberDoubt(dataset.report);
  if (doubt) return { examples: 0, leftOut: 0, obstacle: doubt.message };
  try {
    // Counting needs no split, which is slow to draw from a large table.
    const { targets, leftOut } = planProblem(dataset, { ...problem, holdout: 0 }).windows;
    return { examples: targets.length, leftOut: countLeftOut(leftOut), obstacle: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { examples: 0, leftOut: 0, obstacle: error.message };
  }
}

/** The first runs of new work. They need no exact solution, which on a wide table takes far longer than all else. */
export function* suitedRuns({ workspace }: Context<Run[]>, { problem, objective }: Setup): Work<Run[]> {
  const prepared = yield* workspace.prepared(problem);
  const settings = effectiveObjective(problem, objective);
  const { scales } = yield* Curvature.of(prepared, settings, targetOf(prepared.problem), 0);
  return completeRuns(undefined, scales);
}
