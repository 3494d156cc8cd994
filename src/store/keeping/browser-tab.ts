/** What sets one browser tab apart from the others on the same storage. */
export interface BrowserTab {
  /** Null if another tab holds that lock. */
  lock(id: string): Promise<Release | null>;
  /** Text that outlives a reload of this tab. */
  recall(): string | null;
  remember(text: string): void;
  /** Takes a link or a lesson out of the address, so that a reload no longer opens it. */
  leaveAddress(): void;
  /** Asks the browser not to clear saved work when it is short of space. */
  askToPersist(): void;
}

export type Release = () => Promise<unknown>;

const KEY = "downhill-tab";
const nothingToRelease: Release = async () => {};

export const browserTab: BrowserTab = {
  // Without locks, as over plain HTTP, each write still checks that it overwrites no other tab's edit.
  lock: (id) =>
    new Promise((answer) => {
      if (!navigator.locks) return answer(nothingToRelease);
      const held = navigator.locks
        .request(`downhill-project-${id}`, { ifAvailable: true }, (granted) => {
          if (!granted) return answer(null);
          return new Promise<void>((release) =>
            answer(() => {
              release();
              return held;
            }),
          );
        })
        .catch(() => answer(nothingToRelease));
    }),

  recall() {
    try {
      return sessionStorage.getItem(KEY);
    } catch {
      return null;
    }
  },

  remember(text) {
    try {
      sessionStorage.setItem(KEY, text);
    } catch {
      // A reload then opens the work last edited, which is nearly always the same.
    }
  },

  leaveAddress() {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  },

  askToPersist: () => void navigator.storage?.persist?.().catch(() => {}),
};
