import { InputError } from "../data/input-error";
import { DEFAULT_DISPLAY, type Project, restore, serialise } from "../experiment/project";
import { SAMPLES, type SampleId } from "../experiment/samples";
import { currentProject, refreshSaved, saveNow, useSaved } from "./autosave";
import { adopt, currentData, type Loaded, load, useData } from "./data";
import { dismiss, reportError } from "./notices";
import { type Edition, useProject } from "./project";
import { FROM_LINK, findSaved, savedFiles } from "./storage";
import { claim, rememberForTab } from "./tab-ownership";
import { FRESH_VIEW, useView } from "./view";

/** Where a project is saved: under an id that it has, under a new one (marked, for a link's), or not at all. */
export type Home = { id: string } | "new" | "link" | "nowhere";

const sampleFiles = new Map<SampleId, File[]>();

export async function fetchSample(id: SampleId): Promise<File[]> {
  const { file, title } = SAMPLES[id];
  const known = sampleFiles.get(id);
  if (known) return known;
  const response = await fetch(`samples/${file}`).catch(() => null);
  if (!response?.ok) throw new InputError(`The ${title} sample could not be loaded. Check your connection.`);
  const files = [new File([await response.blob()], file)];
  sampleFiles.set(id, files);
  return files;
}

export const sampleProject = (id: SampleId): Project => ({
  source: { kind: "sample", id },
  experiment: SAMPLES[id].experiment,
  pins: [],
  display: DEFAULT_DISPLAY,
});

/** The project's data if it is a sample or this browser has it; otherwise null. */
export function filesFor({ source }: Project): Promise<File[] | null> {
  return source.kind === "sample" ? fetchSample(source.id) : savedFiles(source.files).catch(() => null);
}

/** Puts a project on screen, with data that has been read already. What was there stays saved where it was. */
export async function present({ display, ...project }: Project, loaded: Loaded, home: Home): Promise<void> {
  const isKept = home !== "nowhere" && !useView.getState().embed;
  const id = isKept
    ? await (typeof home === "object" ? claim(home.id) : claim(null, home === "link" ? FROM_LINK : ""))
    : null;
  useSaved.setState({ id: null });
  if (loaded !== useData.getState().loaded) adopt(loaded);
  useProject.setState({ ...project, past: [], future: [], drag: null });
  useView.setState({ ...FRESH_VIEW, display, ...(home !== "nowhere" && { lesson: null }) });
  useSaved.setState({ id });
  for (const topic of ["open", "link", "check"]) dismiss(topic);
}

/** Reads the project's files, unless they are the ones on screen. */
export async function loadFor({ experiment: { read } }: Project, files: File[]): Promise<Loaded> {
  const { loaded } = useData.getState();
  const isOpen = loaded?.files === files && JSON.stringify(loaded.read) === JSON.stringify(read);
  return isOpen ? loaded : load(files, read);
}

/** If reading fails, nothing changes. */
export async function show(project: Project, files: File[], home: Home): Promise<void> {
  await present(project, await loadFor(project, files), home);
}

export async function showSaved({ id }: { id: string }): Promise<void> {
  // Read afresh: another tab may have changed it since it was listed.
  const saved = await findSaved(id);
  if (!saved) throw new InputError("That work has been deleted.");
  const project = restore(saved.json, `Your saved work on “${saved.title}”`);
  const files = await filesFor(project);
  if (!files)
    throw new InputError(`The data of “${saved.title}” is no longer in this browser. Open the file again.`);
  await show(project, files, saved);
  rememberForTab(saved.id);
}

/** Runs a change of project that the user asked for, and saves the result or says why there is none. */
export async function switchProject(change: () => Promise<void>): Promise<void> {
  try {
    await change();
    await saveNow();
  } catch (error) {
    reportError("open", error);
  }
}

/** Takes up a sample where the user last left it. */
export async function showSample(id: SampleId): Promise<void> {
  const saved = (await refreshSaved()).find(({ sample }) => sample === id);
  const isResumed =
    saved &&
    (await showSaved(saved).then(
      () => true,
      () => false,
    ));
  if (!isResumed) await show(sampleProject(id), await fetchSample(id), "new");
}

/** Work set aside in memory, so that it comes back whole even where nothing can be stored. */
export interface Bookmark {
  project: Project;
  files: File[];
  home: Home;
  history: { past: Edition[]; future: Edition[] };
}

export function bookmark(): Bookmark {
  const { past, future } = useProject.getState();
  const { id } = useSaved.getState();
  return {
    project: currentProject(),
    files: currentData().files,
    home: id ? { id } : "new",
    history: { past, future },
  };
}

export async function returnTo({ project, files, home, history }: Bookmark): Promise<void> {
  // If another tab has carried on with this project meanwhile, both versions are kept.
  const stored = typeof home === "object" ? await findSaved(home.id).catch(() => undefined) : undefined;
  await show(project, files, stored && stored.json !== serialise(project) ? "new" : home);
  useProject.setState(history);
}
