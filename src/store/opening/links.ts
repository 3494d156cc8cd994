import { adaptRuns } from "../../experiment/adapt-runs";
import { decodeLink, encodeLink } from "../../experiment/link";
import { type FileStamp, type Project, sameFiles, stampsOf } from "../../experiment/project";
import { setupOf } from "../../experiment/schema";
import { Cancelled, messageOf } from "../../worker/errors";
import { offeredSlot, type SaveSlot } from "../keeping/save-slot";
import { Latest } from "../latest";
import { autosaver, currentProject, library, notify, owner, reportError, useView, workers } from "../page";
import { detached } from "../project/data";
import { outlineOf, withTunedPenalties } from "../project/outline";
import type { Opening } from "../project/owner";
import { downloadAll } from "./download";
import { useWanted, type Wanted } from "./wanted";

const supplying = new Latest();

export async function shareLink(): Promise<string> {
  return `${location.origin}${location.pathname}#s=${await encodeLink(currentProject())}`;
}

/** Opens a link's project beside the user's own work. It is saved once they change it, or bring its files. */
async function showShared(shared: Omit<Opening, "slot">): Promise<void> {
  const slot = offeredSlot("link");
  await owner.open(() => ({ ...shared, slot }));
  dropWanted();
  if (!useView.getState().embed) await offerWayBack(slot);
}

async function offerWayBack(from: SaveSlot): Promise<void> {
  const own = owner.setAside;
  const saved = (await autosaver.list()).find(({ id }) => id !== from.id);
  const back = own ? () => library.returnTo(own) : saved && (() => library.openSaved(saved.id));
  // Storage can be slow enough for the user to have moved on.
  if (!back || autosaver.slot !== from) return;
  notify({
    topic: "link",
    tone: "info",
    text: "You are looking at a shared link. Your own work is kept.",
    action: { label: "Back to my work", run: () => back().catch((error) => reportError("open", error)) },
  });
}

export async function openLink(text: string): Promise<void> {
  dropWanted();
  const project = await decodeLink(text);
  const files = await library.filesFor(project);
  if (files) await showShared({ project, files, as: "address" });
  else useWanted.setState({ wanted: { project, needs: stampsOf(project.source), offered: [], error: null } });
}

export function dropWanted(): void {
  supplying.cancel();
  useWanted.setState({ wanted: null });
}

async function attempt(step: (wanted: Wanted, signal: AbortSignal) => Promise<void>): Promise<void> {
  const { wanted } = useWanted.getState();
  if (!wanted) return;
  await step(wanted, supplying.begin()).catch((reason) => {
    const error = reason instanceof Cancelled ? null : messageOf(reason);
    useWanted.setState((state) => ({ wanted: state.wanted && { ...state.wanted, error } }));
  });
}

const onOtherData = (project: Project): Project => ({
  ...project,
  experiment: { ...project.experiment, read: { ...project.experiment.read, decided: undefined } },
  pins: project.pins.map((pin) => ({ ...pin, isOfEarlierReading: true })),
});

/** Opens the link on the files offered, whether or not they are the ones that it was made with. */
export const openWithOffered = (): Promise<void> =>
  attempt(async ({ project, needs, offered }, signal) => {
    const stamps = offered.map(({ stamp }) => needs.find(({ sha256 }) => sha256 === stamp.sha256) ?? stamp);
    // Under the sender's names, which decide the order in which files are joined.
    const files = await detached(offered.map(({ file }, k) => new File([file], stamps[k].name)));
    const isSameData = sameFiles(needs, stamps);
    const { experiment: given, ...shared } = isSameData ? project : onOtherData(project);
    const data = await workers.read(files, given.read, signal);
    const setup = isSameData ? null : await withTunedPenalties(data.engine, setupOf(given));
    const experiment = setup
      ? { ...given, ...setup, runs: adaptRuns(given.runs, null, (await outlineOf(data.engine, setup)).task) }
      : given;
    const source = { kind: "files" as const, files: stamps };
    await showShared({ project: { ...shared, experiment, source }, files, data, as: "new" });
  });

export const offerFiles = (files: File[]): Promise<void> =>
  attempt(async (wanted, signal) => {
    const stamps = await workers.stamp(files, signal);
    const rank = ({ sha256 }: FileStamp): number => wanted.needs.findIndex((need) => need.sha256 === sha256);
    // Earlier offers stay only if they were right, so that a wrong file can be replaced.
    const kept = wanted.offered.filter(
      ({ stamp }) => rank(stamp) >= 0 && stamps.every(({ sha256 }) => sha256 !== stamp.sha256),
    );
    const offered = [...kept, ...files.map((file, k) => ({ file, stamp: stamps[k] }))].sort(
      (a, b) => rank(a.stamp) - rank(b.stamp),
    );
    useWanted.setState({ wanted: { ...wanted, offered, error: null } });
    const offeredStamps = offered.map(({ stamp }) => stamp);
    if (sameFiles(wanted.needs, offeredStamps)) await openWithOffered();
  });

export const downloadWanted = (): Promise<void> =>
  attempt(async ({ needs }, signal) => offerFiles(await downloadAll(needs, signal)));
