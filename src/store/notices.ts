import { create } from "zustand";
import { Cancelled } from "../worker/engine";

export interface Notice {
  /** A newer notice on the same topic replaces the older. */
  topic: string;
  tone: "info" | "error";
  text: string;
  action?: { label: string; run(): void };
  /** Goes away by itself. */
  brief?: boolean;
}

const BRIEF_MS = 8000;

export const useNotices = create<Notice[]>(() => []);

const keepOnly = (keep: (notice: Notice) => boolean): void =>
  useNotices.setState((all) => all.filter(keep), true);

export const dismiss = (topic: string): void => keepOnly((notice) => notice.topic !== topic);

export function notify(notice: Notice): void {
  dismiss(notice.topic);
  useNotices.setState((all) => [...all, notice], true);
  if (notice.brief) setTimeout(() => keepOnly((other) => other !== notice), BRIEF_MS);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function reportError(topic: string, error: unknown, action?: Notice["action"]): void {
  if (!(error instanceof Cancelled)) notify({ topic, tone: "error", text: messageOf(error), action });
}
