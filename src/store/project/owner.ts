import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { withoutStaleChoices } from "../../experiment/choices";
import { DEFAULT_DISPLAY, type Pin, type Project } from "../../experiment/project";
import { sampleProject } from "../../experiment/samples";
import type { Experiment } from "../../experiment/schema";
import { stopIfCancelled } from "../../worker/errors";
import type { Autosaver } from "../keeping/autosaver";
import type { BrowserTab } from "../keeping/browser-tab";
import type { SaveSlot } from "../keeping/save-slot";
import { Latest } from "../latest";
import type { Messages } from "../messages";
import { type Data, type DataOrNone, isReadingOf, type Workers } from "./data";
import { areAlike, type Edition, type History, historyOf, recorded } from "./history";
import { FRESH_VIEW, firstPicture, positionOf, type ViewState } from "./view";

/** What the user has asked for, and the data that it is about. The two only ever change together. */
export interface ProjectState extends Edition {
  /** Null until the first project is open. */
  data: DataOrNone | null;
  /** Counts the datasets shown, so that panels can start afresh for each. */
  generation: number;
  history: History;
  /** Counts the edits and undos. */
  revision: number;
  /** The drag under way. All its edits are one step to undo. */
  drag: symbol | null;
}

/** A project, ready to be put on screen. */
export interface Opening {
  project: Project;
  files: File[];
  /** Null if it is never to be saved. */
  slot: SaveSlot | null;
  /** Its files, if they have been read already. */
  data?: DataOrNone;
  history?: History;
  /** `new` work is saved at once. What is opened for the `address` leaves that as it is, until it is edited. */
  as?: "new" | "address";
}

const { source, experiment, pins } = sampleProject("london");
const NOTHING_YET: Edition = { source, files: [], experiment, pins };

/** Owns a project's life. Every way of opening, changing and saving one goes through here. */
export class ProjectOwner {
  readonly useProject = create<ProjectState>(() => ({
    ...NOTHING_YET,
    data: null,
    generation: 0,
    revision: 0,
    history: historyOf(NOTHING_YET),
    drag: null,
  }));
  readonly useView = create<ViewState>(() => ({
    ...FRESH_VIEW,
    display: DEFAULT_DISPLAY,
    dialog: null,
    lesson: null,
    embed: null,
  }));
  /** The user's own work, for as long as a link or a lesson has taken its place. */
  setAside: Opening | null = null;
  private readonly opening = new Latest();
  private readonly travel = new Latest();
  /** Where undo is heading, while it waits for the files to be read as they were there. */
  private destination: number | null = null;
  /** The drag that made the edition on screen, if one did. */
  private editedBy: symbol | null = null;

  constructor(
    private readonly workers: Workers,
    private readonly autosaver: Autosaver,
    private readonly tab: BrowserTab,
    private readonly messages: Messages,
  ) {
    const saved = (view: ViewState): object => ({ ...view.display, ...positionOf(view), is: view.playing });
    this.useView.subscribe((now, before) => shallow(saved(now), saved(before)) || now.playing || this.save());
  }

  get edition(): Edition {
    const { editions, at } = this.useProject.getState().history;
    return editions[at];
  }

  /** Null on a surface. */
  get dataShown(): Data | null {
    const { data } = this.useProject.getState();
    return data?.summary ? data : null;
  }

  readonly currentProject = (): Project => {
    const { source, experiment, pins } = this.edition;
    const view = this.useView.getState();
    return { source, experiment, pins, display: view.display, position: positionOf(view) };
  };

  /** All that `open` needs to bring the work on screen back whole, even where nothing can be stored. */
  bookmark(): Opening {
    const { files, history } = this.useProject.getState();
    return { project: this.currentProject(), files, slot: this.autosaver.slot, history };
  }

  /** Shows what `find` comes up with, unless something else is asked for first. If it fails, nothing changes. */
  async open(find: (signal: AbortSignal) => Opening | null | Promise<Opening | null>): Promise<void> {
    const signal = this.opening.begin();
    const found = await find(signal);
    try {
      stopIfCancelled(signal);
      if (!found) return;
      const { files, project } = found;
      const ready = found.data ?? this.useProject.getState().data;
      const { read } = project.experiment;
      this.present(
        found,
        isReadingOf(ready, files, read) ? ready : await this.workers.open(files, read, signal),
      );
    } catch (error) {
      found?.data?.engine.close();
      throw error;
    }
  }

  /** One step to undo. `drag` is the one that asked for it, which may be over by now. */
  readonly edit = (
    change: Partial<Experiment>,
    pins: Pin[] = this.edition.pins,
    drag?: symbol | null,
  ): void =>
    this.revise(
      { ...this.edition, experiment: { ...this.edition.experiment, ...change }, pins },
      undefined,
      drag,
    );

  /** One step to undo. `data` must be given if the edition's files, or how they are read, are not as before. */
  revise(given: Edition, data?: DataOrNone, drag = this.useProject.getState().drag): void {
    const edition = { ...given, experiment: withoutStaleChoices(this.edition.experiment, given.experiment) };
    const { history } = this.useProject.getState();
    if (areAlike(edition, this.edition)) data?.engine.close();
    else {
      this.change(recorded(history, edition, drag !== null && drag === this.editedBy), data);
      this.editedBy = drag;
    }
  }

  /** Starts over from these settings, with nothing to undo. Only for work that is not saved. */
  reset(experiment: Experiment): void {
    this.show(historyOf({ ...this.edition, experiment }), undefined, null);
  }

  readonly undo = (): Promise<void> => this.step(-1);
  readonly redo = (): Promise<void> => this.step(1);

  beginDrag(): void {
    this.useProject.setState({ drag: Symbol("drag") });
  }

  endDrag(): void {
    this.useProject.setState({ drag: null });
    this.save();
  }

  /** A result, not an edit: it is no step to undo. */
  storeTunedRate(id: number, tunedRate: number): void {
    const { history, experiment: before } = this.useProject.getState();
    const experiment = {
      ...before,
      runs: before.runs.map((run) => (run.id === id ? { ...run, tunedRate } : run)),
    };
    const editions = history.editions.with(history.at, { ...this.edition, experiment });
    this.useProject.setState({ experiment, history: { ...history, editions } });
    this.save();
  }

  /** Reads the files on screen again, in place of a worker that has died. */
  async restartWorker(): Promise<void> {
    const { data: dead } = this.useProject.getState();
    if (!dead) return;
    const data = await this.workers.open(dead.files, dead.read, new AbortController().signal);
    if (this.useProject.getState().data === dead) this.useProject.setState({ data });
    else data.engine.close();
  }

  private async step(by: number): Promise<void> {
    const { history, data, drag } = this.useProject.getState();
    const at = (this.destination ?? history.at) + by;
    if (drag || !history.editions[at]) return;
    const { files, experiment } = history.editions[at];
    if (isReadingOf(data, files, experiment.read)) return this.change({ ...history, at });
    const signal = this.travel.begin();
    this.destination = at;
    try {
      this.change({ ...history, at }, await this.workers.open(files, experiment.read, signal));
    } catch (error) {
      if (!signal.aborted) this.destination = null;
      this.messages.reportError("open", error);
    }
  }

  private change(history: History, data?: DataOrNone): void {
    this.show(history, data, this.useProject.getState().drag);
    if (this.autosaver.slot) this.tab.leaveAddress();
    this.autosaver.markEdited();
    this.save();
  }

  private present({ project, files, slot, history, as }: Opening, data: DataOrNone): void {
    // A drag may be under way, with changes that are saved only at its end.
    this.endDrag();
    if (slot && !slot.isOnlyOffered) this.setAside = null;
    else if (this.autosaver.slot?.isOnlyOffered === false) this.setAside = this.bookmark();
    this.autosaver.moveTo(null);
    const { source, experiment, pins, display, position } = project;
    const edition = { source, files, experiment, pins };
    this.show(history ?? historyOf(edition), data, null);
    const { embed, lesson } = this.useView.getState();
    const picture = firstPicture(project);
    this.useView.setState({ ...FRESH_VIEW, ...position, picture, display, lesson: slot ? null : lesson });
    for (const topic of ["open", "link", "check", "copy"]) this.messages.dismiss(topic);

    this.autosaver.moveTo(embed ? null : slot);
    if (this.autosaver.slot && as !== "address") this.tab.leaveAddress();
    if (as === "new") this.autosaver.markEdited();
    this.save();
  }

  private show(history: History, given: DataOrNone | undefined, drag: ProjectState["drag"]): void {
    const { data: before, generation, revision } = this.useProject.getState();
    const data = given ?? before;
    const edition = history.editions[history.at];
    this.travel.cancel();
    this.destination = null;
    if (data !== before) before?.engine.close();
    this.editedBy = null;
    this.useProject.setState({
      ...edition,
      history,
      drag,
      data,
      revision: revision + 1,
      generation: generation + Number(data !== before),
    });
  }

  private save(): void {
    const { drag, files } = this.useProject.getState();
    if (!drag) this.autosaver.save(this.currentProject(), files);
  }
}
