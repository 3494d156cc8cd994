import { createContext, use, useRef } from "react";

export interface Motion {
  isDragging: boolean;
  /** Whether the settings or the cursor are in motion. */
  isMoving: boolean;
  /** Call on pointer down. */
  beginDrag(): void;
}

export const MotionContext = createContext<Motion>({ isDragging: false, isMoving: false, beginDrag() {} });

export const useMotion = (): Motion => use(MotionContext);

/** Holds a value still during a drag or a playback, so that axes do not shift under the curves. */
export function useSteady<T>(value: T): T {
  const held = useRef(value);
  if (!useMotion().isMoving || held.current === undefined || held.current === null) held.current = value;
  return held.current;
}
