import { watchFrames } from "./frames";
import { curveTickets } from "./tickets";

export interface Motion {
  framesPerSecond: number;
  /** Frames in which the curve of run 0 changed. */
  curvesPerSecond: number;
  /** From each pointer move that changed a value to the paint of a curve at least as new. */
  latencies: number[];
  /** The browser reports only tasks over 50 ms. */
  longTasks: number[];
  /** Whether the slider held on to the pointer until the button came up. */
  wasHeld: boolean;
}

let stop: (() => Motion) | undefined;

/** Starts recording. `curve` selects the path of run 0. */
export function recordMotion(curve: string): void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let moved = 0;
  let waiting: { moved: number; after: number }[] = [];
  for (const type of ["pointerdown", "pointermove"])
    addEventListener(type, ({ timeStamp }) => (moved = timeStamp), options);
  addEventListener("input", () => waiting.push({ moved, after: curveTickets.asked }), options);

  let isCaptured = false;
  let wasHeld = false;
  addEventListener("gotpointercapture", () => (isCaptured = true), options);
  addEventListener("lostpointercapture", () => (isCaptured = false), options);
  addEventListener("pointerup", () => (wasHeld = isCaptured), options);

  const longTasks: number[] = [];
  const keep = (entries: PerformanceEntry[]): number =>
    longTasks.push(...entries.map(({ duration }) => duration));
  const observer = new PerformanceObserver((list) => keep(list.getEntries()));
  observer.observe({ type: "longtask" });

  const look = () => ({
    path: document.querySelector(curve)?.getAttribute("d"),
    ticket: curveTickets.answered,
  });
  const latencies: number[] = [];
  const start = performance.now();
  let frames = 0;
  let curves = 0;
  let shown = look().path;
  watchFrames(look, ({ path, ticket }, now) => {
    frames++;
    if (path !== shown) {
      curves++;
      latencies.push(...waiting.filter(({ after }) => ticket > after).map((move) => now - move.moved));
      waiting = waiting.filter(({ after }) => ticket <= after);
    }
    shown = path;
    return listening.signal.aborted;
  });

  stop = () => {
    const now = performance.now();
    listening.abort();
    keep(observer.takeRecords());
    observer.disconnect();
    // A move still unanswered has waited at least this long.
    latencies.push(...waiting.map((move) => now - move.moved));
    const perSecond = (count: number): number => (1000 * count) / (now - start);
    return {
      framesPerSecond: perSecond(frames),
      curvesPerSecond: perSecond(curves),
      latencies,
      longTasks,
      wasHeld,
    };
  };
}

export function recordedMotion(): Motion {
  if (!stop) throw new Error("Nothing is being recorded.");
  return stop();
}
