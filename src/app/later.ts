import { lazy, useEffect } from "react";
import { useProject } from "../store/page";
import { useResults } from "../store/results/results";
import { resultIn } from "../store/results/subscriptions";
import { useIsUnderWay } from "../ui/under-way";

// The sliders and the loss curves come first. The rest of the screen is downloaded once they are painted.

const loadLandscape = () => import("../panels/landscape/LandscapeChart");
const loadPredictions = () => import("../panels/predictions/PredictionChart");
const loadTable = () => import("../panels/table/RunsTable");

export const LandscapeChart = lazy(loadLandscape);
export const PredictionChart = lazy(loadPredictions);
export const RunsTable = lazy(loadTable);
export const Tabs = lazy(() => import("./Tabs"));

/** A plot measures itself in one frame, and draws in the next. */
const FRAMES_TO_PAINT = 3;

async function loadTheRest(): Promise<void> {
  for (let frame = 0; frame < FRAMES_TO_PAINT; frame++) await new Promise(requestAnimationFrame);
  // A part that cannot be loaded says so in its own place.
  await Promise.allSettled([loadLandscape(), loadPredictions(), loadTable()]);
  useIsUnderWay.setState(true, true);
}

/** Waits for the first curves, unless there will be none. */
export function useLaterParts(): void {
  const first = useProject(({ experiment }) => experiment.runs.at(0)?.id);
  const isDrawn = useResults((results) => {
    const { value, error } = resultIn(results, "curve", first);
    return first === undefined || value !== undefined || error !== null;
  });
  useEffect(() => {
    if (isDrawn) loadTheRest();
  }, [isDrawn]);
}
