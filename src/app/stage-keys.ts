import { goToStep, stepBy, togglePlay } from "../store/edits/playback";
import { setPresenting } from "../store/edits/view";
import { useView } from "../store/page";
import { enlarge, useEnlarged } from "../ui/chart/enlarged";

/** A presenter's remote sends Page Up and Page Down. */
const KEYS: Record<string, () => void> = {
  " ": togglePlay,
  ArrowRight: () => stepBy(1),
  ArrowLeft: () => stepBy(-1),
  PageDown: () => stepBy(1),
  PageUp: () => stepBy(-1),
  Home: () => goToStep(0),
  End: () => goToStep(Infinity),
};

const TYPED_IN = "input[type=text], textarea, select, .menu-panel *";
const USES_SPACE = `${TYPED_IN}, button, summary, input[type=checkbox]`;
const USES_ARROWS = `${TYPED_IN}, input[type=range], .plot *`;

/** Escape leaves an enlarged figure, then presenting. While presenting, space plays and the arrows step. */
export function listenForStageKeys(): void {
  addEventListener("keydown", (event) => {
    const { key, target, defaultPrevented, ctrlKey, metaKey, altKey } = event;
    if (defaultPrevented || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
    const isIn = (controls: string): boolean => target instanceof Element && target.matches(controls);
    if (key === "Escape" && !isIn("input[type=text]")) {
      if (useEnlarged.getState() === null) setPresenting(false);
      else enlarge(null);
    }
    if (!useView.getState().presenting || !KEYS[key] || isIn(key === " " ? USES_SPACE : USES_ARROWS)) return;
    event.preventDefault();
    KEYS[key]();
  });
  // A control keeps its keys only if the keyboard chose it: after a drag, the arrows still step.
  addEventListener("pointerup", () =>
    setTimeout(() => {
      const focused = document.activeElement as HTMLElement | null;
      if (useView.getState().presenting && !focused?.matches(TYPED_IN)) focused?.blur();
    }),
  );
}
