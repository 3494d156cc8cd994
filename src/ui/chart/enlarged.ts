import { useEffect } from "react";
import { create } from "zustand";

/** The key of the figure that has the window to itself, if one has. */
export const useEnlarged = create<string | null>(() => null);

export const enlarge = (key: string | null): void => useEnlarged.setState(key, true);

export function useIsEnlarged(key: string): boolean {
  const isEnlarged = useEnlarged((enlarged) => enlarged === key);
  useEffect(() => {
    if (!isEnlarged) return;
    // A figure that goes gives the window back, unless another with its key has taken its place.
    return () => {
      if (useEnlarged.getState() === key && !document.querySelector(".figure.enlarged")) enlarge(null);
    };
  }, [isEnlarged, key]);
  return isEnlarged;
}
