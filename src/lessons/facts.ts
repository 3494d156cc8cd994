import { useProject, useView } from "../store/page";
import { latest } from "../store/results/results";
import type { Facts } from "./lesson";

/** Null if the learner has removed one of the step's `runCount` runs, or the problem cannot be trained. */
export function gatherFacts(runCount: number): Facts | null {
  const { experiment } = useProject.getState();
  const { display, cursor } = useView.getState();
  const overview = latest("overview");
  const runs = Array.from({ length: runCount }, (_, id) => {
    const [run, curve, snapshot] = [
      experiment.runs.find((each) => each.id === id),
      latest("curve", id),
      latest("snapshot", id),
    ];
    return run && curve && snapshot ? [{ ...run, curve, snapshot }] : [];
  }).flat();
  if (!overview || runs.length < runCount) return null;
  const timeStep = useProject.getState().data?.summary.clock?.step ?? null;
  return { ...experiment, ...overview, runs, display, cursor, timeStep };
}
