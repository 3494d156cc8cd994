import { useEffect } from "react";

/** Calls `look` now, and whenever the page's elements change. Returns how to stop. */
function watchPage(look: () => void): () => void {
  const observer = new MutationObserver(look);
  observer.observe(document.body, { childList: true, subtree: true });
  look();
  return () => observer.disconnect();
}

const guided = (name: string): HTMLElement | null => document.querySelector(`[data-guide="${name}"]`);

const isPhone = (): boolean => matchMedia("(max-width: 700px)").matches;

/** On a phone, the editor goes to the top, which leaves room for the picture under it. */
export function reveal(target = document.querySelector("[data-pointed]")): void {
  if (isPhone()) target?.closest(".problem-editor")?.scrollIntoView({ block: "start" });
  else target?.closest(".run")?.scrollIntoView({ block: "nearest" });
  target?.scrollIntoView({ block: "nearest" });
}

/** A hint or an outcome takes room from the runs below it, and would push the step's own card out of sight. */
export function useKeepCardInView(text: string | null): void {
  useEffect(() => {
    if (text && !isPhone()) reveal(document.querySelector(".run [data-featured]"));
  }, [text]);
}

/** Marks the first of the named controls that is on the page, as they come and go. */
export function useMark(
  names: string[] | null,
  mark: "data-featured" | "data-pointed",
  scrolls = false,
): void {
  useEffect(() => {
    if (!names) return;
    let pointed: HTMLElement | null | undefined;
    const stop = watchPage(() => {
      const target = names.map(guided).find(Boolean);
      if (target === pointed) return;
      pointed?.removeAttribute(mark);
      pointed = target;
      target?.setAttribute(mark, "");
      if (scrolls) reveal(target);
    });
    return () => {
      stop();
      pointed?.removeAttribute(mark);
    };
  }, [names, mark, scrolls]);
}

/** Brings the tabs into view once they have something to show, or else the top of the page. */
export function useScrollTo(inTabs: boolean): void {
  useEffect(() => {
    if (!inTabs) return void scrollTo({ top: 0 });
    let hasScrolled = false;
    return watchPage(() => {
      if (hasScrolled || !document.querySelector('.tabs :is(.plot, [data-guide="confusion"])')) return;
      hasScrolled = true;
      document.querySelector(".tabs")?.scrollIntoView({ block: "start" });
      reveal();
    });
  }, [inTabs]);
}

export function useScrollToTable(isWanted: boolean): void {
  useEffect(() => {
    if (isWanted) document.querySelector('table[aria-label="Runs"]')?.scrollIntoView({ block: "center" });
  }, [isWanted]);
}
