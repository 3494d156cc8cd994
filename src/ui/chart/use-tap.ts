import { type DOMAttributes, type RefObject, useEffect, useState } from "react";

/** What a finger has done to a tooltip. "none" while a mouse or the keyboard is in use. */
export type Tap = "none" | "open" | "closed";

/** A finger never hovers away, so a second tap or a tap elsewhere closes. Safari moves no focus on a tap. */
export function useTap(element: RefObject<Element | null>): [Tap, DOMAttributes<Element>] {
  const [tap, setTap] = useState<Tap>("none");
  useEffect(() => {
    if (tap !== "open") return;
    const close = ({ target }: Event): void => {
      if (!element.current?.contains(target as Node)) setTap("closed");
    };
    document.addEventListener("pointerdown", close);
    return () => document.removeEventListener("pointerdown", close);
  }, [tap, element]);
  return [
    tap,
    {
      onPointerUp: ({ pointerType }) => pointerType === "touch" && setTap(tap === "open" ? "closed" : "open"),
      // The finger is scrolling the page.
      onPointerCancel: () => setTap("closed"),
      onPointerMove: ({ pointerType }) => pointerType !== "touch" && setTap("none"),
      onKeyDown: () => setTap("none"),
    },
  ];
}
