import { type RefObject, useLayoutEffect, useState } from "react";

export interface Size {
  width: number;
  height: number;
  /** The style sheet's `--chart-scale`, as of the last change of size. */
  scale: number;
}

export function useSize(element: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0, scale: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect, target }]) =>
      setSize({
        width: Math.floor(contentRect.width),
        height: Math.floor(contentRect.height),
        scale: Number(getComputedStyle(target).getPropertyValue("--chart-scale")) || 1,
      }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Whether any of an element is in the window. */
export function useIsOnScreen(element: RefObject<Element | null>): boolean {
  const [isOnScreen, setOnScreen] = useState(true);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setOnScreen(entries[entries.length - 1].isIntersecting),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isOnScreen;
}
