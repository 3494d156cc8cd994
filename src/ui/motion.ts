import { useRef } from "react";
import { useProject } from "../store/project";
import { useView } from "../store/view";

/** Whether the settings or the cursor are in motion. */
export function useIsMoving(): boolean {
  const isDragging = useProject(({ drag }) => drag !== null);
  return useView(({ playing }) => playing) || isDragging;
}

/** Holds a value still during a drag or a playback, so that axes do not shift under the curves. */
export function useSteady<T>(value: T): T {
  const held = useRef(value);
  if (!useIsMoving() || held.current === undefined || held.current === null) held.current = value;
  return held.current;
}
