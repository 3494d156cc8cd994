import { create } from "zustand";
import type { Project } from "../experiment/project";
import { currentData } from "./data";
import { dismiss, notify } from "./notices";
import { useProject } from "./project";
import { deleteSaved, listSaved, type Saved, save } from "./storage";
import { openDialog, useView } from "./view";

const TAB_KEY = "downhill-project";

/** `id` is where this tab saves; null while nothing is to be saved, as in a lesson or an embed. */
export const useSaved = create<{ id: string | null; all: Saved[]; isSaving: boolean }>(() => ({
  id: null,
  all: [],
  isSaving: false,
}));

export function currentProject(): Project {
  const { source, experiment, pins } = useProject.getState();
  return { source, experiment, pins, display: useView.getState().display };
}

export async function refreshSaved(): Promise<Saved[]> {
  const all = await listSaved().catch((error) => {
    reportFailure(error);
    return [];
  });
  useSaved.setState({ all });
  return all;
}

export async function discard(ids: string[]): Promise<void> {
  await deleteSaved(ids).catch(reportFailure);
  await refreshSaved();
}

let held: { id: string; release(): void } | undefined;

/**
 * Where to save work that continues the saved project `wanted`: in that project, unless another tab has it open.
 * Then, as for new work, in a new one. So two tabs never write over each other.
 */
export async function claim(wanted: string | null): Promise<string> {
  if (wanted && held?.id === wanted) return wanted;
  const fresh = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  if (wanted && (await lock(wanted))) return wanted;
  await lock(fresh);
  return fresh;
}

function lock(id: string): Promise<boolean> {
  if (!navigator.locks) return Promise.resolve(false);
  return new Promise((answer) => {
    const hold = (granted: Lock | null): Promise<void> | undefined => {
      answer(granted !== null);
      if (!granted) return undefined;
      held?.release();
      return new Promise((release) => {
        held = { id, release };
      });
    };
    navigator.locks.request(`downhill-project-${id}`, { ifAvailable: true }, hold).catch(() => answer(false));
  });
}

/** The project that this tab had open before a reload. */
export function tabsOwnProject(): string | null {
  try {
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

export function rememberForTab(id: string): void {
  try {
    sessionStorage.setItem(TAB_KEY, id);
  } catch {
    // Without it, a reload opens the newest project, which is nearly always the same one.
  }
}

let hasFailed = false;

function reportFailure(error: unknown): void {
  if (hasFailed || useView.getState().embed) return;
  hasFailed = true;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "This browser’s storage is full" : "This browser’s storage is unavailable";
  notify({
    topic: "storage",
    tone: "error",
    text: `${cause}, so your work is not being saved. Everything else works, and Export can save it as a file.`,
    action: isFull ? { label: "Free some space", run: () => openDialog("saved") } : undefined,
  });
}

let writes = 0;

export async function saveNow(): Promise<void> {
  const { id } = useSaved.getState();
  if (!id) return;
  // Once it has been changed, a link's project is the user's own, and a reload should bring that back.
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  const mine = ++writes;
  useSaved.setState({ isSaving: true });
  try {
    await save(id, currentProject(), currentData().files);
    rememberForTab(id);
    hasFailed = false;
    dismiss("storage");
    if (useSaved.getState().all[0]?.id !== id) await refreshSaved();
  } catch (error) {
    reportFailure(error);
  }
  if (mine === writes) useSaved.setState({ isSaving: false });
}

/** Saves every change at once; a drag, when it ends. */
export function startAutosave(): void {
  useProject.subscribe((now, before) => {
    const changed =
      now.experiment !== before.experiment || now.pins !== before.pins || before.drag === "moved";
    if (changed && !now.drag) saveNow();
  });
  useView.subscribe((now, before) => now.display !== before.display && saveNow());
}
