import { useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { runName } from "../experiment/names";
import type { Experiment } from "../experiment/schema";
import { useProject } from "../store/page";
import { resultIn } from "../store/results/subscriptions";
import { useThrottled, useThrottledResult } from "../store/results/throttled";
import { type Stroke, strokeOf } from "../ui/strokes";
import type { JobName, ResultOf } from "../worker/protocol";
import { describeFinish, type Finish } from "./finish-line";

export interface ShownRun {
  id: number;
  name: string;
  stroke: Stroke;
}

export interface RunLabel {
  id: number;
  name: string;
  hidden: boolean;
}

/** The runs without their settings, for what need not render when a rate changes. */
export function useRunLabels(): RunLabel[] {
  const json = useProject(({ experiment }) => labelsOf(experiment));
  return useMemo(() => JSON.parse(json), [json]);
}

const labelsOf = (experiment: Experiment): string =>
  JSON.stringify(
    experiment.runs.map(
      (run): RunLabel => ({ id: run.id, name: runName(run, experiment), hidden: run.hidden }),
    ),
  );

/** The runs that are not hidden, as charts draw them. */
export function useShownRuns(): ShownRun[] {
  const labels = useRunLabels();
  return useMemo(
    () => labels.filter(isShown).map(({ id, name }) => ({ id, name, stroke: strokeOf(id) })),
    [labels],
  );
}

export const isShown = ({ hidden }: { hidden: boolean }): boolean => !hidden;

/** Each run with its throttled result of a job, leaving out those that have none yet. */
export function useRunResults<Name extends JobName>(
  job: Name,
  runs: ShownRun[],
): (ShownRun & { result: ResultOf<Name> })[] {
  const results = useThrottled(
    useShallow(({ results: all }) => runs.map(({ id }) => resultIn(all, job, id).value)),
  );
  return runs.flatMap((run, k) => {
    const result = results[k];
    return result === undefined ? [] : [{ ...run, result: result as ResultOf<Name> }];
  });
}

/** How a run did in the race against the others that are shown. Null until it is over, and if it diverged. */
export function useFinish(id: number): Finish | null {
  const { value: curve, isOutdated } = useThrottledResult("curve", id);
  const rivals = useRunResults("curve", useShownRuns()).filter((run) => run.id !== id);
  const outdated = useThrottled(
    useShallow(({ results }) => rivals.map((rival) => resultIn(results, "curve", rival.id).isOutdated)),
  );
  // A rival that is being tuned still holds the curve of its last race.
  const racing = rivals.map((rival, k) =>
    outdated[k]
      ? { ...rival, result: { ...rival.result, status: "training" as const, arrival: null } }
      : rival,
  );
  return curve && !isOutdated ? describeFinish(curve, racing) : null;
}
