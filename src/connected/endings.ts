import { requestOf } from "../experiment/schema";
import { useSelectedRun } from "../store/edits/view";
import { useSurface, useView } from "../store/page";
import { useJob, useResult } from "../store/results/results";
import type { RunRequest } from "../training/run-settings";
import { grown } from "../training/studies/extent";
import { DIVERGES, ELSEWHERE, type Endings } from "../training/surfaces/endings";

/** Paul Tol's light colours, which colour-blind readers can tell apart and which are paler than any run's. */
const MINIMA = ["#77aadd", "#ee8866", "#44bb99", "#eedd88", "#ffaabb", "#99ddff", "#bbcc33", "#aa88cc"];

export const colourOfEnding = (ending: number): string =>
  ending === DIVERGES ? "#33333a" : ending === ELSEWHERE ? "#bbbbbb" : MINIMA[ending % MINIMA.length];

/** As a share of each side. The plot's shape is known only roughly, so it may show a little more than was asked for. */
const MARGIN = 0.03;

/** Null unless it is turned on. It follows the selected run, and covers as much ground as the landscape shows. */
export function useEndingsMap(): Endings | null {
  const surface = useSurface();
  const isOn = useView(({ display }) => display.endings);
  const run = useSelectedRun();
  const shown = useResult("landscape").value;
  const area = shown?.setup.surface && { x: grown(shown.x, MARGIN), y: grown(shown.y, MARGIN) };
  const params = surface && isOn && run ? { surface, run: withoutStart(requestOf(run)), area } : null;
  const { value, error, isOutdated } = useJob("endings", params);
  return (params && !error && !isOutdated && value) || null;
}

/** So that dragging Start does not redraw the map. A rate that is still being tuned does depend on it. */
const withoutStart = (request: RunRequest): RunRequest =>
  request.stages.some(({ rate }) => rate === "auto") ? request : { ...request, init: 0 };
