import * as v from "valibot";
import { create } from "zustand";
import { type FileStamp, type Project, restore, serialise, stampsOf } from "../../experiment/project";
import { titleOf } from "../../experiment/samples";
import type { Messages } from "../messages";
import type { BrowserTab, Release } from "./browser-tab";
import { isUntouched, newSlot, resumed, type SaveSlot, slotSchema } from "./save-slot";
import { named, type SavedWork } from "./saved-work";
import type { Storage } from "./storage";

/** Its keys are stored, and a tab may be reloaded into a newer version. */
const noteSchema = v.object({ place: slotSchema, json: v.string() });

/**
 * Saves the work on screen, one write after another. Work that another tab has open, or has edited meanwhile, is
 * never written over: the first edit here makes a copy.
 */
export class Autosaver {
  /** `openId` is where the work on screen is, or will be, saved. */
  readonly useSaved = create<{ all: SavedWork[]; openId: string | null }>(() => ({ all: [], openId: null }));
  /** Null while nothing is to be saved, as in a lesson or an embed. */
  slot: SaveSlot | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private lock: { id: string; release: Release } | null = null;
  /** What a reload of this tab brings back. */
  private note: v.InferOutput<typeof noteSchema> | null = null;
  /** Each slot's newest edit, until it is written. One that fails is tried again with the next. */
  private readonly unwritten = new Map<SaveSlot, () => Promise<void>>();
  private hasFailed = false;
  private hasAskedToPersist = false;

  constructor(
    private readonly storage: Storage,
    private readonly tab: BrowserTab,
    private readonly messages: Messages,
    private readonly showSavedWork: () => void,
  ) {}

  readonly whenSaved = (): Promise<void> => this.inTurn(async () => {});

  /** Afresh, and with all that this tab has saved so far. */
  readonly list = (): Promise<SavedWork[]> => this.inTurn(() => this.refresh());

  readonly delete = (ids: string[]): Promise<void> =>
    this.inTurn(async () => {
      await this.storage.delete(ids);
      for (const slot of this.unwritten.keys()) if (ids.includes(slot.id)) this.unwritten.delete(slot);
      await this.flush();
    });

  files(stamps: FileStamp[]): Promise<File[] | null> {
    return this.inTurn(() => this.storage.files(stamps)).catch(() => null);
  }

  moveTo(slot: SaveSlot | null): void {
    this.slot = slot;
    this.useSaved.setState({ openId: slot?.id ?? null });
    // Without a slot, the work last open is only set aside, and stays this tab's.
    if (slot) this.inTurn(() => this.hold(slot.id));
  }

  /** Notes that the work on screen has been edited, so that the next `save` counts as an edit. */
  markEdited(): void {
    if (this.slot) Object.assign(this.slot, { unsavedAt: Date.now(), isOnlyOffered: false });
  }

  /** Without an edit, this only brings the view of already saved work up to date. */
  save(project: Project, files: File[]): void {
    const { slot } = this;
    if (!slot || slot.isOnlyOffered) return;
    const json = serialise(project);
    const editedAt = slot.unsavedAt;
    // At once: the page may be reloaded before storage answers.
    this.note = { place: slot, json };
    this.tab.remember(JSON.stringify(this.note));
    const write = async (): Promise<boolean> =>
      (await this.hold(slot.id)) && this.write(slot, project, json, files, editedAt);
    if (editedAt === null) this.inTurn(write).catch((error) => this.reportFailure(error));
    else this.inTurn(() => this.writeEdit(slot, editedAt, write));
  }

  /** What this tab showed before it was reloaded. */
  recall(all: SavedWork[]): { project: Project; slot: SaveSlot } | null {
    try {
      const { place: slot, json } = v.parse(noteSchema, JSON.parse(this.tab.recall() ?? ""));
      const stored = all.find(({ id }) => id === slot.id);
      return { slot: resumed(slot, stored), project: restore(json, "This tab’s work") };
    } catch {
      return null;
    }
  }

  private writeEdit(slot: SaveSlot, editedAt: number, write: () => Promise<boolean>): Promise<void> {
    this.unwritten.set(slot, async () => {
      if (!(await write())) {
        this.becomeCopy(slot);
        await write();
      }
      this.confirm(slot, editedAt);
    });
    return this.flush();
  }

  private write(
    slot: SaveSlot,
    { source }: Project,
    json: string,
    files: File[],
    editedAt: number | null,
  ): Promise<boolean> {
    const needs = stampsOf(source).map(({ sha256 }) => sha256);
    const needed = new Map(editedAt === null ? [] : needs.map((sha256, k) => [sha256, files[k]]));
    return this.storage.write(slot.id, needed, (stored) => {
      if (stored && !isUntouched(stored, slot)) return null;
      if (editedAt === null) return stored ? { ...stored, json } : null;
      const sample = source.kind === "files" ? null : source.id;
      const { id, author } = slot;
      return { id, author, savedAt: editedAt, title: titleOf(source), sample, needs, json };
    });
  }

  private becomeCopy(slot: SaveSlot): void {
    Object.assign(slot, newSlot("copy"), { unsavedAt: slot.unsavedAt });
    if (slot !== this.slot) return;
    this.useSaved.setState({ openId: slot.id });
    this.messages.notify({
      topic: "copy",
      tone: "info",
      text: "Another tab has this work too, so your changes here are saved as a copy.",
      brief: true,
    });
  }

  private async flush(): Promise<void> {
    for (const [slot, write] of this.unwritten) {
      await write().then(
        () => this.unwritten.delete(slot),
        (error) => this.reportFailure(error),
      );
    }
    if (this.slot) await this.hold(this.slot.id);
    if (this.unwritten.size === 0) {
      this.hasFailed = false;
      this.messages.dismiss("storage");
    }
    await this.refresh();
  }

  private confirm(slot: SaveSlot, editedAt: number): void {
    slot.basedOn = editedAt;
    if (slot.unsavedAt === editedAt) slot.unsavedAt = null;
    if (slot === this.note?.place) this.tab.remember(JSON.stringify(this.note));
    if (!this.hasAskedToPersist) this.tab.askToPersist();
    this.hasAskedToPersist = true;
  }

  /** Whether this tab has, or now gets, the lock on `id`. It holds one at most. */
  private async hold(id: string): Promise<boolean> {
    if (this.lock?.id === id) return true;
    await this.lock?.release();
    const release = await this.tab.lock(id);
    this.lock = release && { id, release };
    return release !== null;
  }

  private async refresh(): Promise<SavedWork[]> {
    const records = await this.storage.list().catch((error) => {
      this.reportFailure(error);
      return [];
    });
    const all = named(records);
    this.useSaved.setState({ all });
    return all;
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private reportFailure(error: unknown): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "This browser’s storage is full" : "This browser’s storage is unavailable";
    this.messages.notify({
      topic: "storage",
      tone: "error",
      text: `${cause}, so your work is not being saved. Everything else works, and Export can save it as a file.`,
      action: isFull ? { label: "Free some space", run: this.showSavedWork } : undefined,
    });
  }
}
