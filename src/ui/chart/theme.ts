import { flushSync } from "react-dom";
import { create } from "zustand";

export type Theme = "light" | "dark";

const darkness = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): Theme => (darkness.matches ? "dark" : "light");

/** For what is painted pixel by pixel, and so cannot take its colours from a style sheet. */
export const useTheme = create(systemTheme);

const follow = (): void => useTheme.setState(systemTheme());
darkness.addEventListener("change", follow);

/** Reads a figure in its light colours. It has its own again before the page is next painted. */
export function inLightColours<T>(figure: HTMLElement, read: () => T): T {
  flushSync(() => useTheme.setState("light"));
  figure.classList.add("light");
  try {
    return read();
  } finally {
    figure.classList.remove("light");
    flushSync(follow);
  }
}
