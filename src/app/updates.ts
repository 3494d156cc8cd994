import type { Notice } from "../store/messages";
import { useResults } from "../store/results/results";

/** The service worker falls back on this cache for scripts: see vite.config.ts. */
const EARLIER_SCRIPTS = "downhill-earlier-scripts";
const CHECK_MS = 60 * 60 * 1000;
const REST_MS = 1000;

/** A new version drops the scripts of the old, which open tabs may yet have to load. */
async function keepScripts(scope: string): Promise<void> {
  const kept = await caches.open(EARLIER_SCRIPTS);
  for (const name of await caches.keys()) {
    if (!name.endsWith(scope)) continue;
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      const response = request.url.startsWith(`${scope}assets/`) && (await cache.match(request));
      if (response) await kept.put(request, response);
    }
  }
}

/** Every tab shares a lock, so a tab that can have it alone knows that no earlier version is running. */
async function dropUnusedScripts(): Promise<void> {
  const { locks } = navigator;
  await locks.request(
    EARLIER_SCRIPTS,
    { ifAvailable: true },
    (lock) => lock && caches.delete(EARLIER_SCRIPTS),
  );
  locks.request(EARLIER_SCRIPTS, { mode: "shared" }, () => new Promise(() => {}));
}

/** Waits until no result has changed for a second: nothing is being trained, dragged or played. */
const whenResultsRest = (): Promise<void> =>
  new Promise((resolve) => {
    const rest = (): void => resolve(stop());
    let timer = setTimeout(rest, REST_MS);
    const stop = useResults.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(rest, REST_MS);
    });
  });

/** Keeps the app for use offline. A new version waits for a click or the next visit, and never interrupts. */
export async function keepOffline(
  notify: (notice: Notice) => void,
  whenSaved: () => Promise<void>,
): Promise<void> {
  // Plain HTTP, some private windows and some frames have no service worker, or refuse it and its caches.
  if (!import.meta.env.PROD || !navigator.serviceWorker) return;
  await dropUnusedScripts().catch(() => {});
  // Fetching the whole app would take frames from the opening race, or from a first drag.
  await whenResultsRest();
  const registration = await navigator.serviceWorker.register("./sw.js").catch(() => undefined);
  if (!registration) return;
  const offer = (text: string, label: string, run: () => void): void =>
    notify({ topic: "update", tone: "info", text, action: { label, run } });
  const reload = async (): Promise<void> => {
    await whenSaved();
    location.reload();
  };

  let wasAsked = false;
  const update = async (): Promise<void> => {
    wasAsked = true;
    // A full disk must not stop the update.
    await keepScripts(registration.scope).catch(() => {});
    if (registration.waiting) registration.waiting.postMessage({ type: "SKIP_WAITING" });
    else reload();
  };
  const watch = (worker: ServiceWorker | null): void => {
    // The first version replaces nothing.
    if (!worker || !registration.active) return;
    const hear = (): void => {
      if (worker.state === "installed") offer("A new version of Downhill is ready.", "Update", update);
      else if (worker.state === "activated" && wasAsked) reload();
      else if (worker.state === "activated") offer("Downhill was updated in another tab.", "Reload", reload);
    };
    worker.onstatechange = hear;
    hear();
  };
  watch(registration.waiting);
  watch(registration.installing);
  registration.onupdatefound = () => watch(registration.installing);

  // Offline, a check fails, and the next is soon enough.
  const check = (): unknown => document.hidden || registration.update().catch(() => {});
  setInterval(check, CHECK_MS);
  document.addEventListener("visibilitychange", check);
  window.addEventListener("online", check);
}
