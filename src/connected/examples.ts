import { useMemo } from "react";
import { pick } from "../math/vector";
import { useProject, useSummary } from "../store/page";
import { useValue } from "../store/results/results";
import { useThrottledResult } from "../store/results/throttled";
import type { Axis, Range } from "../ui/chart/axis";
import { placeAxis, type Track, trackOf } from "../ui/chart/Series";
import type { ShownExamples } from "../worker/jobs/problem-jobs";
import type { RunSnapshot } from "../worker/jobs/run-jobs";

const PLACE_TITLES = { time: "Time", row: "Row", window: "Test window" };

/** The examples laid out in time, or in the file's order. */
export function useTrack(examples: ShownExamples): { track: Track; axisFor(zoom?: Range | null): Axis } {
  const isForecast = useProject(({ experiment }) => experiment.problem.forecast !== null);
  const { clock } = useSummary();
  const track = useMemo(
    () => trackOf(pick(examples.places, examples.order), isForecast ? 1.5 : 10),
    [examples, isForecast],
  );
  return {
    track,
    axisFor: (zoom) =>
      placeAxis(track, PLACE_TITLES[examples.axis], examples.axis === "time" ? clock : null, zoom),
  };
}

/** The target that the results are about. After a change, the settings have a new one well before they do. */
export function useShownTarget(): string {
  const asked = useProject(({ experiment }) => experiment.problem.target);
  return useValue("overview")?.setup.problem.target ?? asked;
}

/** Whether a run's predictions are for these examples, and mean anything. */
export const predicts = ({ key, diverged }: RunSnapshot, examples: ShownExamples): boolean =>
  key === examples.key && !diverged;

/** Tells a snapshot of the problem on screen from one that a run keeps of the last, for as long as it is being tuned. */
export function useIsCurrent(): (snapshot: RunSnapshot) => boolean {
  const key = useThrottledResult("examples").value?.key;
  return (snapshot) => snapshot.key === key;
}

/** A run's throttled state, as long as it is of the problem on screen. */
export function useSnapshot(id: number | undefined): RunSnapshot | undefined {
  const [snapshot, isCurrent] = [useThrottledResult("snapshot", id).value, useIsCurrent()];
  return snapshot && isCurrent(snapshot) ? snapshot : undefined;
}

/** A run's newest state, every frame, as long as it has predictions for these examples. */
export function usePredicting(id: number, examples: ShownExamples): RunSnapshot | null {
  const snapshot = useValue("snapshot", id);
  return snapshot && predicts(snapshot, examples) ? snapshot : null;
}
