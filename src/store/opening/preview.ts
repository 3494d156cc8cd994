import { create } from "zustand";
import { InputError, lacksTable } from "../../data/input-error";
import type { ReadSettings } from "../../data/read-settings";
import { changeProblem } from "../../experiment/edit-problem";
import { MAX_FILES } from "../../experiment/project";
import { renameInRead, withoutColumns } from "../../experiment/rename-columns";
import { DEFAULTS } from "../../experiment/schema";
import type { ProblemSettings } from "../../problem/problem";
import { Cancelled, messageOf, stopIfCancelled } from "../../worker/errors";
import type { Proposal } from "../../worker/jobs/data-jobs";
import { Latest } from "../latest";
import type { Messages, Notice } from "../messages";
import { type Data, isReadingOf, readAlike, type Workers } from "../project/data";
import type { Edition } from "../project/history";
import type { ProjectOwner } from "../project/owner";
import type { acceptFiles } from "./accept";
import type { Steps } from "./adding";
import { carryOver, carryReading, renamingBetween } from "./carry-over";
import type { OpenFiles } from "./joining";
import { afresh, type Request } from "./request";

/** Files that have been read, and wait for the user to accept them. */
export interface Preview extends Request {
  /** The last reading that worked; `error` says why a later one did not. */
  data: Data | null;
  proposal: Proposal | null;
  error: string | null;
}

const joined = (earlier: File[], later: File[]): File[] => [
  ...earlier.filter((file) => !later.some(({ name, size }) => name === file.name && size === file.size)),
  ...later,
];

/** Takes files from being opened to being accepted. Until then, the work on screen is untouched. */
export class Previewer {
  readonly usePreview = create<{ preview: Preview | null }>(() => ({ preview: null }));
  private readonly reading = new Latest();
  /** The newest reading or choice, which accepting waits for. */
  private pending: Promise<unknown> = Promise.resolve();
  /** Test files that came before their training file. They wait for as long as their notice shows. */
  private waiting: { files: File[]; notice: Notice } | null = null;

  constructor(
    private readonly owner: ProjectOwner,
    private readonly workers: Workers,
    private readonly messages: Messages,
  ) {}

  private get preview(): Preview | null {
    return this.usePreview.getState().preview;
  }

  readonly close = (): void => {
    this.reading.cancel();
    this.discard();
  };

  /** Reads new files. Those for testing join the table that came before them, or wait for one. */
  readonly open = (dropped: File[]): Promise<void> =>
    this.attempt(async (signal) => {
      const waiting = this.waiting && this.messages.isShown(this.waiting.notice) ? this.waiting.files : [];
      const files = joined(waiting, dropped);
      try {
        await this.showNew(files, signal).catch((error) => {
          if (error instanceof Cancelled || lacksTable(error) || waiting.length === 0) throw error;
          return this.showNew(dropped, signal);
        });
      } catch (error) {
        if (this.preview || error instanceof Cancelled) throw error;
        this.refuse(afresh(lacksTable(error) ? files : dropped), error);
      }
    });

  /** Opens the preview on the data that is on screen. */
  readonly openCurrent = (): Promise<void> => this.attempt((signal) => this.show(this.onScreen(), signal));

  /** Reads the previewed files again with other settings, or with more files. */
  readonly reread = (change: ReadSettings, more: File[] = []): Promise<void> =>
    this.attempt(async (signal) => {
      const { preview } = this;
      if (!preview) return;
      const files = more.length > 0 ? joined(preview.files, more) : preview.files;
      // What was detected before may not hold under other settings, or beside other files.
      const read = { ...preview.read, decided: undefined, ...change };
      if (more.length > 0) read.legacyRules = undefined;
      this.update({ read, error: null });
      await this.show({ ...preview, files, read: await this.renamed(read, preview, signal) }, signal);
    });

  /** Opens another sheet, or another of a zip's tables, with the settings that still apply to it. */
  readonly changeSheet = (sheet: string): Promise<void> =>
    this.attempt(async (signal) => {
      const { preview } = this;
      if (!preview) return;
      const { files, data } = preview;
      const { encoding, legacyRules, legacyTypes } = preview.read;
      const bare = { encoding, legacyRules, legacyTypes, sheet };
      this.update({ read: { ...preview.read, sheet }, error: null });
      const trial = await this.workers.read(files, bare, signal);
      const read = { ...(data && carryReading(preview.read, data.summary, trial.summary)), ...bare };
      if (readAlike(read, bare)) return this.show({ ...preview, read: bare }, signal, trial);
      trial.engine.close();
      await this.show({ ...preview, read }, signal);
    });

  readonly choose = (change: Partial<ProblemSettings>): Promise<void> => {
    const { preview } = this;
    if (!preview?.data || !preview.proposal) return Promise.resolve();
    const problem = changeProblem(preview.proposal.problem, change);
    const given = preview.choice?.problem ?? DEFAULTS.problem;
    // Until the user picks features, each target gets those that are proposed for it.
    const isPicked = (given.features ?? change.features) !== undefined;
    // A question belongs to one target.
    const open = {
      ...given,
      ...(change.target !== undefined && { positive: undefined, classes: undefined }),
      ...change,
    };
    // Another reading may find dates, or more rows, so the split stays open.
    const picked = { ...problem, split: given.split, holdout: given.holdout };
    const choice = { problem: isPicked ? picked : open, summary: preview.data.summary };
    // The controls show the choice at once; the counts follow.
    this.update({ choice, proposal: { ...preview.proposal, problem } });
    return this.attempt((signal) => this.show({ ...preview, choice }, signal));
  };

  /** Makes the previewed files the data that the page works on, once any change to the reading is through. */
  readonly accept = async (): Promise<void> => {
    for (let awaited: unknown; awaited !== this.pending; ) {
      awaited = this.pending;
      await awaited;
    }
    await this.attempt(async (signal) => {
      if (!this.preview || !isUsable(this.preview)) return;
      if (this.preview.data.engine.isClosed) await this.show(this.preview, signal);
      const { data, proposal, base } = this.preview;
      const takeUp = await this.prepare(data, proposal.problem, base);
      stopIfCancelled(signal);
      this.usePreview.setState({ preview: null });
      await takeUp();
    });
  };

  /** Reads the previewed files again as `change` has them, such as with another role or without one. */
  readonly rearrange = (change: (open: OpenFiles) => Request): Promise<void> =>
    this.attempt(async (signal) => {
      const open = this.previewed();
      if (!open) return;
      const request = change(open);
      if (request.files === open.files) this.update({ read: request.read, error: null });
      await this.show(request, signal);
    });

  /** Makes these files the test set of the work on screen, as one step to undo. */
  readonly predictFor = (files: File[]): Promise<void> =>
    this.attempt(async (signal) => {
      if (files.length === 0) return;
      this.discard();
      await (await import("./adding")).predictFor(files, this.steps(signal));
    });

  private async prepare(
    data: Data,
    problem: ProblemSettings | null,
    base: Edition | null,
  ): ReturnType<typeof acceptFiles> {
    return (await import("./accept")).acceptFiles(this.owner, this.messages, data, problem, base);
  }

  private discard(): void {
    this.preview?.data?.engine.close();
    this.usePreview.setState({ preview: null });
  }

  private previewed(): OpenFiles | null {
    const { preview } = this;
    if (!preview?.data) return null;
    const target = preview.proposal?.problem.target;
    return { ...preview, summary: preview.data.summary, target, isAccepted: false };
  }

  private onScreen(): OpenFiles {
    const base = this.owner.edition;
    const { summary } = this.owner.useProject.getState().data as Data;
    const { read, problem } = base.experiment;
    const choice = { problem, summary };
    return { files: base.files, read, base, choice, summary, target: problem.target, isAccepted: true };
  }

  private async showNew(files: File[], signal: AbortSignal): Promise<void> {
    const isOwn = this.owner.edition.source.kind === "files";
    const open = this.preview ? this.previewed() : isOwn ? this.onScreen() : null;
    if (!open) return this.show(afresh(files), signal);
    return (await import("./adding")).showBeside(open, afresh(files), this.steps(signal));
  }

  private steps(signal: AbortSignal): Steps {
    return {
      onScreen: () => this.onScreen(),
      read: ({ files, read }) => this.workers.read(files, read, signal),
      show: (request, data) => this.show(request, signal, data),
      accept: async (data) => {
        const takeUp = await this.prepare(data, null, this.owner.edition);
        stopIfCancelled(signal);
        this.messages.dismiss("open");
        await takeUp();
      },
      wait: (request, why) => {
        this.discard();
        this.refuse(request, why);
      },
    };
  }

  /** The newest attempt cancels the one before it. Whatever becomes of it, the preview stays usable. */
  private attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const signal = this.reading.begin();
    const done = work(signal).catch((error) => {
      const { preview } = this;
      if (signal.aborted) return;
      if (!preview) this.messages.reportError("open", error);
      else if (error instanceof Cancelled) this.update({ read: preview.data?.read ?? preview.read });
      else this.update({ error: messageOf(error) });
    });
    this.pending = done;
    return done;
  }

  private async show(
    { files, read, base, choice }: Request,
    signal: AbortSignal,
    ready?: Data,
  ): Promise<void> {
    if (files.length > MAX_FILES) throw new InputError(`At most ${MAX_FILES} files can be opened together.`);
    const shown = this.preview?.data ?? null;
    const data =
      ready ?? (isReadingOf(shown, files, read) ? shown : await this.workers.read(files, read, signal));
    try {
      const proposal = await data.engine.job(
        "proposal",
        choice ? carryOver(choice, data.summary) : DEFAULTS.problem,
      );
      stopIfCancelled(signal);
      this.usePreview.setState({ preview: { files, read, base, choice, data, proposal, error: null } });
      this.messages.dismiss("open");
    } catch (error) {
      if (data !== shown) data.engine.close();
      throw error;
    }
    if (data !== shown) shown?.engine.close();
  }

  /** The settings with the names that their columns will have, if this reading may change those. */
  private async renamed(read: ReadSettings, { data }: Preview, signal: AbortSignal): Promise<ReadSettings> {
    const bare = withoutColumns(read);
    const mayRename = (["encoding", "headerRow", "separator"] as const).some(
      (key) => read[key] !== data?.read[key],
    );
    if (!data || !mayRename || readAlike(bare, read)) return read;
    const trial = await this.workers.read(data.files, bare, signal);
    trial.engine.close();
    return renameInRead(read, renamingBetween(data.summary, trial.summary));
  }

  private refuse(request: Request, error: unknown): void {
    if (lacksTable(error)) {
      const text = `${messageOf(error)} These files will be kept for it.`;
      this.waiting = { files: request.files, notice: { topic: "open", tone: "info", text } };
      this.messages.notify(this.waiting.notice);
      return;
    }
    const run = (): void => {
      this.messages.dismiss("open");
      this.usePreview.setState({
        preview: { ...request, data: null, proposal: null, error: messageOf(error) },
      });
    };
    this.messages.reportError("open", error, { label: "Change how it is read", run });
  }

  private update(change: Partial<Preview>): void {
    this.usePreview.setState(({ preview }) => ({ preview: preview && { ...preview, ...change } }));
  }
}

/** Whether nothing is known to stand in the way of accepting it. A reading may still be under way. */
export function isUsable(preview: Preview): preview is Preview & { data: Data; proposal: Proposal } {
  const { data, read, proposal, error } = preview;
  const isRead = readAlike(data?.read, read);
  return data !== null && proposal !== null && (isRead ? proposal.obstacle === null : error === null);
}
