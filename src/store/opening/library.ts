import { InputError } from "../../data/input-error";
import type { Project, SampleId } from "../../experiment/project";
import { openingProject, type ShippedId, sampleProject } from "../../experiment/samples";
import { isSurfaceId } from "../../experiment/surfaces";
import type { Autosaver } from "../keeping/autosaver";
import { isUntouched, newSlot, offeredSlot, originOf, slotOf } from "../keeping/save-slot";
import { peek, projectOf, type SavedWork, workOnSample } from "../keeping/saved-work";
import type { Opening, ProjectOwner } from "../project/owner";

/** Finds the work that the user has had before, and the samples. */
export class Library {
  private readonly sampleFiles = new Map<SampleId, File[]>();

  constructor(
    private readonly owner: ProjectOwner,
    private readonly autosaver: Autosaver,
    private readonly fetchSample: (id: SampleId) => Promise<File>,
  ) {}

  /** Takes up a sample where the user left it. Copies of it, and links to it, are saved work of their own. */
  openSample(id: ShippedId): Promise<void> {
    return this.owner.open(async () => {
      const saved = workOnSample(id, await this.autosaver.list()).find(peek);
      if (saved && saved.id === this.autosaver.slot?.id) return null;
      return saved ? this.saved(saved) : this.fresh(id);
    });
  }

  /** Gives up whatever is being opened. */
  stay(): Promise<void> {
    return this.owner.open(() => null);
  }

  openSaved(id: string): Promise<void> {
    return this.owner.open(async () => {
      const saved = (await this.autosaver.list()).find((each) => each.id === id);
      if (!saved) throw new InputError("That work has been deleted.");
      return id === this.autosaver.slot?.id ? null : this.saved(saved);
    });
  }

  returnTo(bookmark: Opening): Promise<void> {
    return this.owner.open(async () => {
      const newer = this.successorOf(bookmark, await this.autosaver.list());
      return newer ? this.saved(newer) : bookmark;
    });
  }

  /**
   * What this tab showed before a reload, or else the work last edited. Null on a first visit.
   * What a lesson has saved is not the work that a lesson sets aside.
   */
  async lastWork(isForLesson = false): Promise<Opening | null> {
    const all = await this.autosaver.list();
    const recalled = this.autosaver.recall(all);
    const newer = recalled && this.successorOf(recalled, all);
    const files = recalled && !newer && (await this.filesFor(recalled.project));
    const isDeleted = recalled?.slot.basedOn && !all.some(({ id }) => id === recalled.slot.id);
    if (recalled && files && (!isDeleted || recalled.slot.unsavedAt)) return { ...recalled, files };
    const saved = newer ?? all.find(({ id }) => !isForLesson || originOf(id) !== "lesson");
    return saved ? this.saved(saved) : null;
  }

  /** What a first visit shows. */
  async welcome(): Promise<Opening> {
    return { ...(await this.fresh("london")), slot: offeredSlot() };
  }

  async sample(id: ShippedId): Promise<Opening> {
    if (isSurfaceId(id)) return { project: sampleProject(id), files: [], slot: newSlot() };
    const files = this.sampleFiles.get(id) ?? [await this.fetchSample(id)];
    this.sampleFiles.set(id, files);
    return { project: sampleProject(id), files, slot: newSlot() };
  }

  /** The project's data if it is a sample or this browser has it; otherwise null. */
  async filesFor({ source }: Project): Promise<File[] | null> {
    return source.kind !== "files"
      ? (await this.sample(source.id)).files
      : this.autosaver.files(source.files);
  }

  private async fresh(id: ShippedId): Promise<Opening> {
    return { ...(await this.sample(id)), project: openingProject(id) };
  }

  /** The saved work that has overtaken what was set aside, if another tab has carried on with it meanwhile. */
  private successorOf(
    { project: { source }, slot }: Pick<Opening, "project" | "slot">,
    all: SavedWork[],
  ): SavedWork | undefined {
    if (!slot || slot.unsavedAt !== null) return undefined;
    const stored = all.find(({ id }) => id === slot.id);
    if (stored) return isUntouched(stored, slot) ? undefined : stored;
    return source.kind !== "files" && !originOf(slot.id) ? workOnSample(source.id, all).at(0) : undefined;
  }

  private async saved(saved: SavedWork): Promise<Opening> {
    const project = projectOf(saved);
    const files = await this.filesFor(project);
    if (!files)
      throw new InputError(`The data of “${saved.name}” is no longer in this browser. Open the file again.`);
    return { project, files, slot: slotOf(saved) };
  }
}
