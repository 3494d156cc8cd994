import { type DOMAttributes, type RefObject, useState } from "react";
import { useDismiss } from "../overlays/use-dismiss";

/** What a finger has done to a tooltip. "none" while a mouse or the keyboard is in use. */
export type Tap = "none" | "open" | "closed";

/** A finger never hovers away, so a second tap or a tap elsewhere closes. */
export function useTap(element: RefObject<Element | null>): [Tap, DOMAttributes<Element>] {
  const [tap, setTap] = useState<Tap>("none");
  useDismiss(tap === "open", element, () => setTap("closed"));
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
