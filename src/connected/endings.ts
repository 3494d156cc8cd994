import { useMemo } from "react";
import { requestOf } from "../experiment/schema";
import { useSelectedRun } from "../store/edits/view";
import { useSurface, useView } from "../store/page";
import { useJob } from "../store/results/results";
import type { RunRequest } from "../training/run-settings";
import { DIVERGES, ELSEWHERE, type Endings } from "../training/surfaces/endings";
import type { Frame } from "../training/surfaces/frame";

/** Paul Tol's light colours, which colour-blind readers can tell apart and which are paler than any run's. */
const MINIMA = ["#77aadd", "#ee8866", "#44bb99", "#eedd88", "#ffaabb", "#99ddff", "#bbcc33", "#aa88cc"];

export const colourOfEnding = (ending: number): string =>
  ending === DIVERGES ? "#33333a" : ending === ELSEWHERE ? "#bbbbbb" : MINIMA[ending % MINIMA.length];

/** "Where would it end?", as a layer for the landscape. */
export interface EndingsLayer {
  frame: Frame;
  size: number;
  /** Row by row from the lowest y. */
  colours: string[];
  /** The same as a picture that covers the frame. */
  image: string;
}

function layerOf({ frame, size, cells }: Endings): EndingsLayer {
  const colours = Array.from(cells, colourOfEnding);
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  // A stretch of one colour is painted at once.
  for (let from = 0, to = 1; from < cells.length; to++) {
    if (to % size > 0 && cells[to] === cells[from]) continue;
    pen.fillStyle = colours[from];
    pen.fillRect(from % size, size - 1 - Math.floor(from / size), to - from, 1);
    from = to;
  }
  return { frame, size, colours, image: canvas.toDataURL() };
}

/** Null unless it is turned on. It follows the selected run. */
export function useEndingsMap(): Endings | null {
  const surface = useSurface();
  const isOn = useView(({ display }) => display.endings);
  const run = useSelectedRun();
  const params = surface && isOn && run ? { surface, run: withoutStart(requestOf(run)) } : null;
  const { value, error, isOutdated } = useJob("endings", params);
  return (params && !error && !isOutdated && value) || null;
}

export function useEndings(): EndingsLayer | null {
  const map = useEndingsMap();
  return useMemo(() => map && layerOf(map), [map]);
}

/** So that dragging Start does not redraw the map. A rate that is still being tuned does depend on it. */
const withoutStart = (request: RunRequest): RunRequest =>
  request.stages.some(({ rate }) => rate === "auto") ? request : { ...request, init: 0 };
