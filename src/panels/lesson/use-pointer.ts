import { useEffect } from "react";

/** Calls `look` now, and whenever the page's elements change. Returns how to stop. */
function watchPage(look: () => void): () => void {
  const observer = new MutationObserver(look);
  observer.observe(document.body, { childList: true, subtree: true });
  look();
  return () => observer.disconnect();
}

const guided = (name: string): HTMLElement | null => document.querySelector(`[data-guide="${name}"]`);

/** On a phone the lesson covers the bottom of the window, and the picture stays over the top. */
export function reveal(target = document.querySelector("[data-pointed]")): void {
  target?.scrollIntoView({ block: "nearest" });
}

/** Outlines the first of the named controls that is on the page, as they come and go. */
export function usePointer(names: string[] | null, scrolls: boolean): void {
  useEffect(() => {
    if (!names) return;
    let pointed: HTMLElement | null | undefined;
    const stop = watchPage(() => {
      const target = names.map(guided).find(Boolean);
      if (target === pointed) return;
      pointed?.removeAttribute("data-pointed");
      pointed = target;
      target?.setAttribute("data-pointed", "");
      if (scrolls) reveal(target);
    });
    return () => {
      stop();
      pointed?.removeAttribute("data-pointed");
    };
  }, [names, scrolls]);
}

/** Brings the tabs into view once they have something to show, or else the top of the page. */
export function useScrollTo(inTabs: boolean): void {
  useEffect(() => {
    if (!inTabs) return void scrollTo({ top: 0 });
    let hasScrolled = false;
    return watchPage(() => {
      if (hasScrolled || !document.querySelector(".tabs .plot")) return;
      hasScrolled = true;
      document.querySelector(".tabs")?.scrollIntoView({ block: "start" });
      reveal();
    });
  }, [inTabs]);
}
