import { createContext, use, useEffect, useRef, useState } from "react";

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

const REST_MS = 500;

/** False for a moment after each change of `value`. */
export function useHasRested<T>(value: T, ms = REST_MS): boolean {
  const [rested, setRested] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setRested(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return rested === value;
}
