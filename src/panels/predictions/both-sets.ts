import { useMemo } from "react";
import { sentences } from "../../math/format";
import { bounds } from "../../math/vector";
import { SET_LABELS } from "../../problem/describe";
import { useProject } from "../../store/page";
import { useSubscription, useValue } from "../../store/results/results";
import { niceDomain, type Range } from "../../ui/chart/axis";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";
import { valueRange } from "./view";

/** The channel of a second set of examples, beside those that the figure is about. */
const COMPANION = 0;

interface BothSets {
  /** The larger first, so that it does not cover the smaller. */
  sets: ShownExamples[];
  /** What holds every example: along each feature, and in the target. */
  along: Range[];
  heights: Range;
}

/** The points' range with a little to spare. Round ends would leave much of a small plot empty. */
function snug(columns: Float64Array[]): Range {
  const [low, high] = valueRange(bounds(columns.flatMap((values) => bounds(values))), []);
  return low < high ? [low, high] : niceDomain([low, high]);
}

export function useCompanionSubscription({ set }: ShownExamples): void {
  const problem = useProject(({ experiment }) => experiment.problem);
  useSubscription("examples", { problem, set: set === "train" ? null : "train" }, COMPANION);
}

/** The training examples, and the held-out ones if there are any. */
export function useBothSets(shown: ShownExamples): BothSets {
  const companion = useValue("examples", COMPANION);
  return useMemo(() => {
    const belongs = companion?.problemKey === shown.problemKey && companion.set !== shown.set;
    const sets = (belongs ? [shown, companion] : [shown]).sort((a, b) => b.actual.length - a.actual.length);
    return {
      sets,
      along: shown.along.map((_, axis) => snug(sets.map(({ along }) => along[axis].values))),
      heights: snug(sets.map(({ actual }) => actual)),
    };
  }, [shown, companion]);
}

/** Training examples are dots, and the others rings. */
export const markOf = ({ set }: ShownExamples): { hollow: boolean; size: number } =>
  set === "train" ? { hollow: false, size: 0.85 } : { hollow: true, size: 1 };

export const describeMarks = (sets: ShownExamples[]): string =>
  sentences(
    sets
      .map(({ set }) => `${set === "train" ? "Dots" : "Rings"}: ${SET_LABELS[set].toLowerCase()} set.`)
      .sort(),
  );
