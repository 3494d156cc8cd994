import { playFrom, seek } from "../store/edits/view";
import { autosaver, useView } from "../store/page";
import { latest, useResults } from "../store/results/results";

const INPUTS = ["pointerdown", "keydown", "wheel", "click", "input", "change", "dragenter", "drop", "paste"];
const SEEN = "downhill-intro";
/** The race waits this long at most for the landscape, the last picture to be ready. */
const PATIENCE_MS = 1500;

export function isIntroRacing(): boolean {
  const { intro, cursor } = useView.getState();
  return intro && cursor !== null;
}

function isFirstVisit(): boolean {
  if (location.hash || !autosaver.slot?.isOnlyOffered) return false;
  try {
    if (localStorage.getItem(SEEN)) return false;
    localStorage.setItem(SEEN, "seen");
  } catch {
    // Where nothing can be stored, every visit is a first.
  }
  return true;
}

/** On a first visit, plays the race once and points at a slider, until any input. Neither is an edit. */
export function introduce(): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || !isFirstVisit()) return;
  useView.setState({ intro: true, cursor: 0 });

  const start = (): void => {
    stopWaiting();
    clearTimeout(timer);
    if (isIntroRacing()) playFrom(0);
  };
  const stopWaiting = useResults.subscribe(() => latest("landscape") && start());
  const timer = setTimeout(start, PATIENCE_MS);

  const listening = new AbortController();
  const end = ({ type, target }: Event): void => {
    listening.abort();
    // Whoever reaches for Pause wants the race to stop where it is.
    const isPausing = type === "pointerdown" && target instanceof Element && target.closest(".play");
    if (isIntroRacing() && !isPausing) seek(null);
    useView.setState({ intro: false });
  };
  for (const type of INPUTS)
    addEventListener(type, end, { capture: true, passive: true, signal: listening.signal });
}
