import { registerSW } from "virtual:pwa-register";
import type { Notice } from "../store/messages";

/** Keeps the app for use offline. A new version waits for a click or the next visit, and never interrupts. */
export function keepOffline(notify: (notice: Notice) => void, whenSaved: () => Promise<void>): void {
  const reload = async (): Promise<void> => {
    await whenSaved();
    location.reload();
  };
  let wasAsked = false;
  const activate = registerSW({
    onNeedRefresh() {
      const run = (): void => {
        wasAsked = true;
        activate();
      };
      notify({
        topic: "update",
        tone: "info",
        text: "A new version of Downhill is ready.",
        action: { label: "Update", run },
      });
    },
    // Another tab may have taken the update. This one then needs it too, but at a moment of the user's choosing.
    onNeedReload() {
      if (wasAsked) reload();
      else
        notify({
          topic: "update",
          tone: "info",
          text: "Downhill was updated in another tab.",
          action: { label: "Reload", run: reload },
        });
    },
  });
}
