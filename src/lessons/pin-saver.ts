import type { Pin, Project, Source } from "../experiment/project";
import { openDialog } from "../store/edits/view";
import { Autosaver } from "../store/keeping/autosaver";
import { browserTab } from "../store/keeping/browser-tab";
import { newSlot, type SaveSlot } from "../store/keeping/save-slot";
import { autosaver, library, messages, notify, reportError, storage, useView } from "../store/page";
import { leaveMark, recallMark } from "./address";

/**
 * Saves what the learner pins in a lesson, as work of its own. The user's other work is only set aside meanwhile,
 * so that keeps the tab's lock and its note for a reload.
 */
export class PinSaver {
  private readonly aside: Autosaver;
  /** The lesson's own pins, which alone are not worth saving. */
  private readonly given = new WeakSet<Pin>();
  hasPins = false;

  constructor(lesson: string) {
    const tab = {
      ...browserTab,
      lock: async () => async () => {},
      recall: () => recallMark(lesson).pins,
      remember: (pins: string) => leaveMark(lesson, { pins }),
    };
    this.aside = new Autosaver(storage, tab, messages, () => openDialog("saved"));
  }

  /** What was last saved from this lesson, as before a reload. */
  recall(): Project | undefined {
    return this.aside.recall([])?.project;
  }

  /** The pins that this lesson has already saved on this data. Later ones join them. */
  async resume(source: Source): Promise<Pin[]> {
    const recalled = this.aside.recall(await this.aside.list());
    if (!recalled || JSON.stringify(recalled.project.source) !== JSON.stringify(source)) return [];
    this.aside.moveTo(recalled.slot);
    return recalled.project.pins;
  }

  give(pin: Pin): void {
    this.given.add(pin);
  }

  save(project: Project, files: File[]): void {
    const isWorthSaving = this.aside.slot || project.pins.some((pin) => !this.given.has(pin));
    if (!isWorthSaving || useView.getState().embed) return;
    this.hasPins = project.pins.length > 0;
    this.aside.moveTo(this.aside.slot ?? newSlot("lesson"));
    this.aside.markEdited();
    this.aside.save(project, files);
  }

  /** Where the work on screen is to be saved, if it outlives the lesson. */
  async handOver(): Promise<SaveSlot> {
    await this.aside.whenSaved();
    return this.aside.slot ?? newSlot("lesson");
  }

  /** Says where the pins are, if they are no longer on screen. */
  async close(): Promise<void> {
    if (!this.hasPins) return;
    const { id } = await this.handOver();
    const saved = (await autosaver.list()).find((each) => each.id === id);
    if (!saved || autosaver.slot?.id === id) return;
    const run = (): unknown => library.openSaved(id).catch((error) => reportError("open", error));
    const text = `Your pins are saved as “${saved.name}”.`;
    notify({ topic: "open", tone: "info", text, action: { label: "Open", run } });
  }
}
