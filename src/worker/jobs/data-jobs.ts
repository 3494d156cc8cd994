import type { Dataset } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { decimalDoubt } from "../../data/report";
import { asQuantity, guessTarget, proposeProblem } from "../../experiment/default-problem";
import { completeRuns } from "../../experiment/default-runs";
import type { GivenProblem } from "../../experiment/problem-schema";
import type { Run, Setup } from "../../experiment/schema";
import { immediately, type Work } from "../../math/work";
import { countLeftOut } from "../../problem/describe";
import { planProblem } from "../../problem/plan";
import type { ProblemSettings } from "../../problem/problem";
import type { TargetGuess } from "../../problem/propose-target";
import { unusedNotes } from "../../problem/unused-columns";
import type { Context } from "../workspace";

export interface Proposal {
  problem: ProblemSettings;
  /** How the target was chosen; null if it was given. */
  guess: TargetGuess | null;
  /** Every measurement and category that could be a feature of this problem. */
  usable: string[];
  /** Why columns are left out, if the features were proposed. */
  notes: string[];
  examples: number;
  leftOut: number;
  /** Why this problem cannot be trained, if it cannot. */
  obstacle: string | null;
}

/** Whether the page, like `fit`, takes a text target or one of 0s and 1s as a yes-or-no question. */
const PROPOSES_YES_OR_NO = false;

/** Completes a problem. Given a target and no features, it is the proposal for that target. */
export function proposal({ workspace: { dataset } }: Context<Proposal>, asked: GivenProblem): Work<Proposal> {
  const given = PROPOSES_YES_OR_NO ? asked : asQuantity(asked);
  return immediately(() => {
    const problem = proposeProblem(dataset, given);
    const usable = dataset.table.columns
      .filter(({ role }) => role === "measurement" || role === "category")
      .map(({ name }) => name);
    return {
      problem,
      guess: given.target === undefined ? guessTarget(dataset, given) : null,
      usable: usable.filter((name) => problem.forecast || name !== problem.target),
      notes: given.features ? [] : unusedNotes(dataset, problem),
      ...countExamples(dataset, problem),
    };
  });
}

function countExamples(
  dataset: Dataset,
  problem: ProblemSettings,
): Pick<Proposal, "examples" | "leftOut" | "obstacle"> {
  const doubt = decimalDoubt(dataset.report);
  if (doubt) return { examples: 0, leftOut: 0, obstacle: doubt };
  try {
    const { targets, leftOut } = planProblem(dataset, problem).windows;
    return { examples: targets.length, leftOut: countLeftOut(leftOut), obstacle: null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { examples: 0, leftOut: 0, obstacle: error.message };
  }
}

export function* suitedRuns({ workspace }: Context<Run[]>, setup: Setup): Work<Run[]> {
  return completeRuns(undefined, (yield* workspace.cacheFor(setup)).task.scales);
}
