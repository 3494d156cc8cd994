import { create } from "zustand";
import { InputError } from "../data/input-error";
import type { ReadSettings } from "../data/read-settings";
import { MAX_FILES } from "../experiment/project";
import { DEFAULTS, type Experiment, type Settings } from "../experiment/schema";
import { Cancelled } from "../worker/engine";
import type { Proposal } from "../worker/jobs/data-jobs";
import { cancelLoad, currentData, type Loaded, load } from "./data";
import { dismiss, messageOf, notify, reportError } from "./notices";
import { currentExperiment, useProject } from "./project";

/** Files that have been read, and wait for the user to accept them. */
export interface Preview {
  files: File[];
  read: ReadSettings;
  /** The last reading that worked; `error` says why a later one did not. */
  loaded: Loaded | null;
  error: string | null;
  proposal: Proposal | null;
  /** Whether the user has changed the proposal, which another reading should then keep. */
  isChosen: boolean;
  isBusy: boolean;
  /** Whether `loaded` was read with other settings than `read`. */
  isStale: boolean;
  /** The experiment that goes on, when these are the files on screen read again or added to. */
  base: Experiment | null;
}

export const usePreview = create<{ preview: Preview | null }>(() => ({ preview: null }));

const current = (): Preview | null => usePreview.getState().preview;

export function updatePreview(change: Partial<Preview>): void {
  usePreview.setState(({ preview }) => ({ preview: preview && { ...preview, ...change } }));
}

/** Test windows or answers that came before their training file. */
let waiting: File[] = [];

export function closePreview(): void {
  cancelLoad();
  current()?.loaded?.engine.close();
  usePreview.setState({ preview: null });
}

async function showPreview(files: File[], read: ReadSettings, base: Experiment | null): Promise<void> {
  if (files.length > MAX_FILES) throw new InputError(`At most ${MAX_FILES} files can be opened together.`);
  const loaded = await load(files, read);
  const propose = (given: Settings["problem"]): Promise<Proposal> => loaded.engine.job("proposal", given);
  try {
    const earlier = current();
    const chosen = earlier?.files === files && earlier.isChosen ? earlier.proposal?.problem : undefined;
    const wanted = chosen ?? base?.problem;
    const kept = wanted && (await propose(wanted));
    const proposal = kept && !kept.obstacle ? kept : await propose(DEFAULTS.problem);
    current()?.loaded?.engine.close();
    const isChosen = chosen !== undefined && proposal === kept;
    usePreview.setState({
      preview: { files, read, loaded, error: null, proposal, isChosen, isBusy: false, isStale: false, base },
    });
    dismiss("open");
  } catch (error) {
    loaded.engine.close();
    throw error;
  }
}

const joined = (earlier: File[], later: File[]): File[] => [
  ...earlier.filter((file) => !later.some(({ name, size }) => name === file.name && size === file.size)),
  ...later,
];

const needsTable = (error: unknown): boolean => error instanceof InputError && error.code === "needs-table";

/** Reads new files. Test windows and answers join the table that came before them, or wait for one. */
export async function previewFiles(dropped: File[]): Promise<void> {
  const files = joined(waiting, dropped);
  waiting = [];
  const open = current();
  const { source, experiment } = useProject.getState();
  const host = open ?? (source.kind === "files" ? { ...currentData(), base: experiment } : null);
  try {
    await showPreview(files, {}, null).catch(async (error) => {
      if (!needsTable(error) || !host) throw error;
      await showPreview(joined(host.files, files), host.read, host.base).catch((refusal) => {
        throw refusal instanceof Cancelled
          ? refusal
          : new InputError(`${messageOf(error)} ${messageOf(refusal)}`, "needs-table");
      });
    });
  } catch (error) {
    if (open && !(error instanceof Cancelled)) closePreview();
    if (needsTable(error)) {
      waiting = files;
      return notify({
        topic: "open",
        tone: "info",
        text: `${messageOf(error)} These files will be kept for it.`,
      });
    }
    reportError("open", error, { label: "Change how it is read", run: () => previewFailure(files, error) });
  }
}

/** Opens the preview on files that could not be read, so that other settings can be tried. */
function previewFailure(files: File[], error: unknown): void {
  dismiss("open");
  const nothing = { read: {}, loaded: null, proposal: null, isChosen: false, base: null };
  usePreview.setState({
    preview: { ...nothing, files, error: messageOf(error), isBusy: false, isStale: true },
  });
}

/** Opens the preview on the data that is on screen. */
export function previewCurrent(): void {
  const { files, read } = currentData();
  showPreview(files, read, currentExperiment()).catch((error) => reportError("open", error));
}

/** Reads the previewed files again with other settings, or with more files. */
export async function reread(change: ReadSettings, more: File[] = []): Promise<void> {
  const preview = current();
  if (!preview) return;
  const read = { ...preview.read, ...change };
  updatePreview({ read, isBusy: true });
  try {
    await showPreview(more.length > 0 ? joined(preview.files, more) : preview.files, read, preview.base);
  } catch (error) {
    // Files that cannot be added leave the earlier reading as good as it was.
    if (current()?.read === read)
      updatePreview({
        error: messageOf(error),
        isBusy: false,
        isStale: more.length === 0 || preview.isStale,
      });
  }
}

export async function choose(given: Settings["problem"]): Promise<void> {
  const preview = current();
  if (!preview?.loaded || !preview.proposal) return;
  // The controls show the choice at once; the counts follow.
  const shown = {
    ...preview.proposal,
    problem: { ...preview.proposal.problem, ...given } as Proposal["problem"],
  };
  updatePreview({ proposal: shown, isChosen: true });
  try {
    const proposal = await preview.loaded.engine.job("proposal", given);
    if (current()?.proposal === shown) updatePreview({ proposal });
  } catch (error) {
    if (current()?.loaded === preview.loaded) updatePreview({ error: messageOf(error) });
  }
}
