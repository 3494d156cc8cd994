import { registerSW } from "virtual:pwa-register";
import { useSaved } from "./autosave";
import { notify } from "./notices";

/** Keeps the app for use offline. A new version waits for a click or the next visit, and never interrupts. */
export function keepOffline(): void {
  const reload = async (): Promise<void> => {
    while (useSaved.getState().isSaving) await new Promise((resume) => setTimeout(resume, 50));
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
