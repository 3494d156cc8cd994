import { create } from "zustand";
import type { OnProgress } from "../worker/engine";
import { Cancelled, messageOf } from "../worker/errors";

export interface Notice {
  /** A newer notice on the same topic replaces the older. */
  topic: string;
  tone: "info" | "error";
  text: string;
  action?: { label: string; run(): void };
  /** Goes away by itself. */
  brief?: boolean;
}

/** Something that the user waits for, such as a read or an export. */
export interface Activity {
  id: symbol;
  label: string;
  /** Null while unknown. */
  progress: number | null;
  cancel?: () => void;
}

const BRIEF_MS = 8000;

/** What the page tells the user in passing. */
export class Messages {
  readonly useMessages = create<{ notices: Notice[]; activities: Activity[] }>(() => ({
    notices: [],
    activities: [],
  }));

  readonly isShown = (notice: Notice): boolean => this.useMessages.getState().notices.includes(notice);

  readonly dismiss = (topic: string): void =>
    this.useMessages.setState(({ notices }) => ({ notices: notices.filter((each) => each.topic !== topic) }));

  readonly notify = (notice: Notice): void => {
    this.dismiss(notice.topic);
    this.useMessages.setState(({ notices }) => ({ notices: [...notices, notice] }));
    if (notice.brief) setTimeout(() => this.isShown(notice) && this.dismiss(notice.topic), BRIEF_MS);
  };

  readonly reportError = (topic: string, error: unknown, action?: Notice["action"]): void => {
    if (!(error instanceof Cancelled)) this.notify({ topic, tone: "error", text: messageOf(error), action });
  };

  /** Shows progress for as long as `work` takes. */
  readonly whileShowing = async <T>(
    label: string,
    work: (onProgress: OnProgress) => Promise<T>,
    cancel?: () => void,
  ): Promise<T> => {
    const id = Symbol(label);
    const update = (change: (all: Activity[]) => Activity[]): void =>
      this.useMessages.setState(({ activities }) => ({ activities: change(activities) }));
    update((all) => [...all, { id, label, progress: null, cancel }]);
    try {
      return await work((progress) =>
        update((all) => all.map((each) => (each.id === id ? { ...each, progress } : each))),
      );
    } finally {
      update((all) => all.filter((each) => each.id !== id));
    }
  };
}
