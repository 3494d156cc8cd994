import { requestOf } from "../experiment/schema";
import { useSelectedRun } from "../store/edits/view";
import { useSurface, useView } from "../store/page";
import { useJob } from "../store/results/results";
import type { RunRequest } from "../training/run-settings";
import { DIVERGES, ELSEWHERE, type Endings } from "../training/surfaces/endings";

/** Paul Tol's light colours, which colour-blind readers can tell apart and which are paler than any run's. */
const MINIMA = ["#77aadd", "#ee8866", "#44bb99", "#eedd88", "#ffaabb", "#99ddff", "#bbcc33", "#aa88cc"];

export const colourOfEnding = (ending: number): string =>
  ending === DIVERGES ? "#33333a" : ending === ELSEWHERE ? "#bbbbbb" : MINIMA[ending % MINIMA.length];

/** Null unless it is turned on. It follows the selected run. */
export function useEndingsMap(): Endings | null {
  const surface = useSurface();
  const isOn = useView(({ display }) => display.endings);
  const run = useSelectedRun();
  const params = surface && isOn && run ? { surface, run: withoutStart(requestOf(run)) } : null;
  const { value, error, isOutdated } = useJob("endings", params);
  return (params && !error && !isOutdated && value) || null;
}

/** So that dragging Start does not redraw the map. A rate that is still being tuned does depend on it. */
const withoutStart = (request: RunRequest): RunRequest =>
  request.stages.some(({ rate }) => rate === "auto") ? request : { ...request, init: 0 };
