import { create } from "zustand";
import { decodeLink, encodeLink } from "../experiment/link";
import { type FileStamp, type Project, sameFiles } from "../experiment/project";
import { currentProject, useSaved } from "./autosave";
import { currentData, detached, useData } from "./data";
import { downloadAll } from "./download";
import { messageOf, notify } from "./notices";
import { bookmark, filesFor, returnTo, show, showSaved, switchProject } from "./session";
import { useView } from "./view";

/** A link whose data this browser does not have. */
export interface Wanted {
  project: Project;
  needs: FileStamp[];
  /** What the user has offered so far. */
  offered: { file: File; stamp: FileStamp }[];
  error: string | null;
}

export const useWanted = create<{ wanted: Wanted | null }>(() => ({ wanted: null }));

const addressOf = (fragment: string): string => `${location.origin}${location.pathname}#${fragment}`;

export const shareLink = async (): Promise<string> => addressOf(`s=${await encodeLink(currentProject())}`);

/** Opens a link's project as new work, beside the user's own. It is saved once they change it. */
async function showShared(project: Project, files: File[]): Promise<void> {
  const [saved] = useSaved.getState().all;
  const own = useData.getState().loaded && useSaved.getState().id ? bookmark() : null;
  await show(project, files, "link");
  if (useView.getState().embed || !(own || saved)) return;
  const run = (): Promise<void> => switchProject(() => (own ? returnTo(own) : showSaved(saved)));
  notify({
    topic: "link",
    tone: "info",
    text: "You are looking at a shared link. Your own work is kept.",
    action: { label: "Back to my work", run },
  });
}

export async function openLink(text: string): Promise<void> {
  const project = await decodeLink(text);
  const { source } = project;
  const files = await filesFor(project);
  if (files) await showShared(project, files);
  else if (source.kind === "files")
    useWanted.setState({ wanted: { project, needs: source.files, offered: [], error: null } });
}

async function attempt(step: (wanted: Wanted) => Promise<void>): Promise<void> {
  const { wanted } = useWanted.getState();
  if (!wanted) return;
  await step(wanted).catch((error) =>
    useWanted.setState((state) => ({ wanted: state.wanted && { ...state.wanted, error: messageOf(error) } })),
  );
}

/** Opens the link on the files offered, whether or not they are the ones that it was made with. */
export const openWithOffered = (): Promise<void> =>
  attempt(async ({ project, needs, offered }) => {
    const stamps = offered.map(({ stamp }) => needs.find(({ sha256 }) => sha256 === stamp.sha256) ?? stamp);
    // Under the sender's names, which decide the order in which files are joined.
    await showShared(
      { ...project, source: { kind: "files", files: stamps } },
      await detached(offered.map(({ file }, k) => new File([file], stamps[k].name))),
    );
    useWanted.setState({ wanted: null });
  });

export const offerFiles = (files: File[]): Promise<void> =>
  attempt(async (wanted) => {
    const stamps = await currentData().engine.fileJob("stamp", files);
    const rank = ({ sha256 }: FileStamp): number => wanted.needs.findIndex((need) => need.sha256 === sha256);
    // Earlier offers stay only if they were right, so that a wrong file can be replaced.
    const kept = wanted.offered.filter(
      ({ stamp }) => rank(stamp) >= 0 && stamps.every(({ sha256 }) => sha256 !== stamp.sha256),
    );
    const offered = [...kept, ...files.map((file, k) => ({ file, stamp: stamps[k] }))].sort(
      (a, b) => rank(a.stamp) - rank(b.stamp),
    );
    useWanted.setState({ wanted: { ...wanted, offered, error: null } });
    if (
      sameFiles(
        wanted.needs,
        offered.map(({ stamp }) => stamp),
      )
    )
      await openWithOffered();
  });

export const downloadWanted = (): Promise<void> =>
  attempt(async ({ needs }) => offerFiles(await downloadAll(needs)));
