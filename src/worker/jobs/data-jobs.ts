import { InputError } from "../../data/input-error";
import { decimalDoubt } from "../../data/report";
import { completeProblem } from "../../experiment/default-problem";
import { completeRuns } from "../../experiment/default-runs";
import type { Run, Settings, Setup } from "../../experiment/schema";
import type { Work } from "../../math/work";
import { planProblem } from "../../problem/build";
import { countLeftOut } from "../../problem/describe";
import type { ProblemSettings } from "../../problem/problem";
import { type Context, immediately } from "../workspace";

export interface Proposal {
  problem: ProblemSettings;
  examples: number;
  leftOut: number;
  /** Why this problem cannot be trained, if it cannot. */
  obstacle: string | null;
}

export function proposal(
  { workspace: { dataset } }: Context<Proposal>,
  given: Settings["problem"],
): Work<Proposal> {
  return immediately(() => {
    const problem = completeProblem(dataset, given);
    const refused = (obstacle: string): Proposal => ({ problem, examples: 0, leftOut: 0, obstacle });
    const doubt = decimalDoubt(dataset.report);
    if (doubt) return refused(doubt);
    try {
      const { targets, leftOut } = planProblem(dataset, problem).windows;
      return { problem, examples: targets.length, leftOut: countLeftOut(leftOut), obstacle: null };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return refused(error.message);
    }
  });
}

export function* suitedRuns({ workspace }: Context<Run[]>, setup: Setup): Work<Run[]> {
  return completeRuns(undefined, (yield* workspace.cacheFor(setup)).task.scales);
}
