import { type RefObject, useEffect, useEffectEvent } from "react";

/** Closes on Escape or a press outside `inside`. Losing focus will not do: Safari does not focus a tapped button. */
export function useDismiss(isOpen: boolean, inside: RefObject<Element | null>, close: () => void): void {
  const dismiss = useEffectEvent(close);
  useEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const { signal } = listening;
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      // One press closes one thing, and not also the dialog or the enlarged figure around it.
      event.preventDefault();
      dismiss();
    };
    const onPress = ({ target }: PointerEvent): void => {
      if (!inside.current?.contains(target as Node)) dismiss();
    };
    // After the focused box has had the key: closing blurs it, and it would take what Escape was to give up.
    document.addEventListener("keydown", onKey, { signal });
    document.addEventListener("pointerdown", onPress, { signal, capture: true });
    return () => listening.abort();
  }, [isOpen, inside]);
}
