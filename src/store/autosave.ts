import { create } from "zustand";
import type { Project } from "../experiment/project";
import { currentData } from "./data";
import { dismiss, notify } from "./notices";
import { useProject } from "./project";
import { deleteSaved, listSaved, type Saved, save } from "./storage";
import { rememberForTab } from "./tab-ownership";
import { openDialog, useView } from "./view";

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
  await deleteSaved(ids);
  await refreshSaved();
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
  // Merely looking round a link, or the first screen, does not make it the user's work.
  useView.subscribe((now, before) => {
    const { id, all } = useSaved.getState();
    if (now.display !== before.display && all.some((saved) => saved.id === id)) saveNow();
  });
}

export async function whenSaved(): Promise<void> {
  while (useSaved.getState().isSaving) await new Promise((resume) => setTimeout(resume, 50));
}
