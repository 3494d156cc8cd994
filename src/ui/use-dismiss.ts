import { type RefObject, useEffect, useEffectEvent } from "react";

/** Closes on Escape or a press outside `inside`. Losing focus will not do: Safari does not focus a tapped button. */
export function useDismiss(isOpen: boolean, inside: RefObject<Element | null>, close: () => void): void {
  const dismiss = useEffectEvent(close);
  useEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      // One press closes one thing, and not also the dialog or the enlarged figure around it.
      event.preventDefault();
      dismiss();
    };
    const onPress = ({ target }: PointerEvent): void => {
      if (!inside.current?.contains(target as Node)) dismiss();
    };
    document.addEventListener("keydown", onKey, options);
    document.addEventListener("pointerdown", onPress, options);
    return () => listening.abort();
  }, [isOpen, inside]);
}
