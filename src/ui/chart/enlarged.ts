import { useEffect } from "react";
import { create } from "zustand";

/** The title of the figure that has the window to itself, if one has. */
export const useEnlarged = create<string | null>(() => null);

export const enlarge = (title: string | null): void => useEnlarged.setState(title, true);

export function useIsEnlarged(title: string): boolean {
  const isEnlarged = useEnlarged((enlarged) => enlarged === title);
  useEffect(() => {
    if (!isEnlarged) return;
    // A figure that goes gives the window back, unless another of its title has taken its place.
    return () => {
      if (useEnlarged.getState() === title && !document.querySelector(".figure.enlarged")) enlarge(null);
    };
  }, [isEnlarged, title]);
  return isEnlarged;
}
