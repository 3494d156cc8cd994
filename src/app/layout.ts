import { type RefObject, useLayoutEffect, useRef } from "react";
import { useView } from "../store/page";
import { useEnlarged } from "../ui/chart/enlarged";

/** Gives an element `--above`, its distance from the top of the page, so that the stage can fill the rest of the window. */
export function useRoomBelowTop(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = ref.current as HTMLElement;
    const measure = (): void => element.style.setProperty("--above", `${element.offsetTop}px`);
    // In the next frame, since the answer changes the size of what is observed.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(document.body);
    measure();
    return () => observer.disconnect();
  }, []);
  return ref;
}

/** Puts the page's root in a mode for the style sheets. A mode starts at the top, and ends where the user was. */
function useMode(name: string, isOn: boolean): void {
  useLayoutEffect(() => {
    if (!isOn) return;
    const { classList } = document.documentElement;
    const top = scrollY;
    classList.add(name);
    scrollTo({ top: 0 });
    return () => {
      classList.remove(name);
      // Once the stage has its old size again.
      requestAnimationFrame(() => top > 0 && scrollTo({ top }));
    };
  }, [name, isOn]);
}

/** Presenting hides the button that starts it, so the focus goes to Play, and back again afterwards. */
function usePresentingFocus(isPresenting: boolean): void {
  useLayoutEffect(() => {
    if (!isPresenting) return;
    const focus = (selector: string): void =>
      document.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
    focus(".timeline button");
    return () => void requestAnimationFrame(() => focus(".header .present"));
  }, [isPresenting]);
}

export function useLayoutModes(): void {
  const isPresenting = useView(({ presenting }) => presenting);
  useMode("presenting", isPresenting);
  usePresentingFocus(isPresenting);
  useMode(
    "enlarging",
    useEnlarged((key) => key !== null),
  );
}
