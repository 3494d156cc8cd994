import { useEffect } from "react";
import { playFrom, seek } from "../../store/edits/view";
import { useView } from "../../store/page";

/** A speed that starts slowly and gathers pace, since most of the action is in the first epochs. */
export const AUTOMATIC = 0;
const INTRO_SECONDS = 3;

/** The position `seconds` later. `speed` is in steps a second. */
function advanced(position: number, seconds: number, speed: number, end: number): number {
  // Evenly along a logarithmic axis.
  if (useView.getState().intro) return (position + 1) * (end + 1) ** (seconds / INTRO_SECONDS) - 1;
  return position + seconds * (speed === AUTOMATIC ? Math.max(3, 0.7 * position) : speed);
}

export function usePlayback(isPlaying: boolean, speed: number, end: number): void {
  useEffect(() => {
    if (!isPlaying) return;
    let position = useView.getState().cursor ?? 0;
    let before = performance.now();
    let frame = requestAnimationFrame(function advance(now) {
      // It may have been stopped since the last render.
      if (!useView.getState().playing) return;
      position = advanced(position, Math.max(0, Math.min(0.1, (now - before) / 1000)), speed, end);
      before = now;
      if (position >= end) seek(null);
      else playFrom(Math.floor(position));
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed, end]);
}
